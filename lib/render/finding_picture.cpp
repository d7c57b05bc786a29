#include "render/finding_picture.hpp"

#include <algorithm>

#include "render/scene_picture_3d.hpp"
#include "rules/overhang.hpp"

namespace collide {
namespace {

constexpr unsigned kCloseUpWidth = 520;
constexpr double kCloseUpAspect = 1.6;

// A shape is shown whole unless it is this many times the size of its fault.
constexpr double kAmountsAcross = 80;

void add_cropped_ring(const Ring& ring, const Bounds2& view, Contours& out) {
    if (Ring kept = cropped_ring(ring, view); !kept.empty()) out.push_back({std::move(kept)});
}

Contours cropped(const WorldShape& world_shape, const Bounds2& view) {
    Contours contours;
    PolytopeStore store;
    for (const Contour& front :
         united_shadow(cut_3d(part_of(world_shape.meshes), store).pieces, straight_views(YAxis::down)[0])) {
        if (contains(view, contour_bounds({front}))) {
            contours.push_back(front);
        } else if (front.has_area()) {
            add_cropped_ring(front.radius > 0 ? rounded_outline(front.points, front.radius) : front.points, view,
                             contours);
        }
    }
    for (const Ring& ring : world_shape.outlines) add_cropped_ring(ring, view, contours);
    for (const Round& round : world_shape.rounds) {
        const Ring core = round.from == round.to ? Ring{round.from} : Ring{round.from, round.to};
        if (contains(view, grown(bounds_of(core), round.radius))) {
            contours.push_back({core, round.radius});
        } else if (round.radius > 0) {
            add_cropped_ring(rounded_outline(core, round.radius), view, contours);
        }
    }
    for (const Ring& curve : world_shape.curves) {
        for (std::size_t i = 1; i < curve.size(); ++i) {
            const Vec2 from = curve[i - 1];
            const Interval seen = times_inside(moved(view, -from), curve[i] - from, {0, 1});
            if (!seen.empty())
                contours.push_back({{lerp(from, curve[i], seen.low), lerp(from, curve[i], seen.high)}, 0, false});
        }
    }
    return contours;
}

Bounds2 plan_bounds(const SnapshotShape* shape) {
    const Bounds3 bounds = shape == nullptr ? Bounds3{} : world_shape_bounds(shape->world_shape);
    return bounds.empty() ? Bounds2{} : Bounds2{in_plane(bounds.min), in_plane(bounds.max)};
}

class CloseUp {
public:
    CloseUp(const CheckResult& check, const Finding& finding)
        : check_(check),
          finding_(finding),
          now_(named(check.after, finding.diagnostic.shape)),
          was_(named(check.before, finding.former.empty() ? finding.diagnostic.shape : finding.former)),
          other_now_(named(check.after, finding.other)),
          other_was_(named(check.before, finding.other)) {
        // Another shape may have taken over a positional id.
        if (finding.diagnostic.code == "shape-vanished") now_ = nullptr;
        if (finding.diagnostic.code == "shape-appeared") was_ = nullptr;
        const std::vector<double>& position = finding.diagnostic.position;
        if (!position.empty()) spot_ = Vec2{position[0], position[1]};
    }

    std::optional<Picture> run() {
        if (!choose_view()) return std::nullopt;
        const std::string& space = (now_ != nullptr ? now_ : was_)->space;
        picture_.title = space.empty() ? finding_.diagnostic.shape : finding_.diagnostic.shape + " in space " + space;
        panel_.y_axis = check_.after->y_axis;
        for (const SnapshotShape& shape : check_.after->shapes) {
            if (shape.space == space && &shape != now_ && &shape != other_now_) add(&shape, {"around it", "#b6c2d1"});
        }
        add_world_shape("sprite", {finding_.sprite}, {"sprite", "#3f9142"});
        add(other_now_, {finding_.other, "#d97706"});
        add(now_, {differs(was_, now_) ? "after" : finding_.diagnostic.shape, "#2563eb"});
        if (differs(other_was_, other_now_)) add(other_was_, {finding_.other + ", before", "#92400e", true});
        if (differs(was_, now_)) add(was_, {"before", "#0f172a", true});
        if (spot_) add_world_shape("here", {.rounds = {{*spot_, *spot_}}}, {"position", "#e11d48"});
        picture_.panels = {std::move(panel_)};
        return std::move(picture_);
    }

private:
    static const SnapshotShape* named(const std::shared_ptr<const Snapshot>& snapshot, const std::string& id) {
        return snapshot && !id.empty() ? find_shape(*snapshot, id) : nullptr;
    }

    static bool differs(const SnapshotShape* was, const SnapshotShape* now) {
        return was != nullptr && (now == nullptr || was->world_shape != now->world_shape);
    }

    bool choose_view() {
        Bounds2 focus = plan_bounds(now_);
        focus.add(plan_bounds(was_));
        if (focus.empty()) return false;
        for (const Ring& ring : finding_.sprite) focus.add(bounds_of(ring));
        const double amount = finding_.diagnostic.code == "no-tunnelling" ? 0 : finding_.amount.value_or(0);
        if (spot_ && amount > 0 && largest(focus.size()) > kAmountsAcross * amount) {
            focus = grown(Bounds2{*spot_, *spot_}, kAmountsAcross * amount / 4);
        }
        if (spot_) focus.add(grown(Bounds2{*spot_, *spot_}, amount));
        const double size =
            largest(focus.size()) > 0 ? largest(focus.size()) : largest(plan_bounds(other_now_).size()) / 4;
        view_ = grown(focus, size > 0 ? size * 0.3 : 1);
        const Vec2 widening{std::max(0.0, kCloseUpAspect * view_.size().y - view_.size().x) / 2, 0};
        view_ = {view_.min - widening, view_.max + widening};
        return true;
    }

    void add(const SnapshotShape* shape, const PictureLayer& layer) {
        if (shape != nullptr) add_world_shape(shape->id, shape->world_shape, layer);
    }

    void add_world_shape(const std::string& id, const WorldShape& world_shape, const PictureLayer& layer) {
        Contours outline = cropped(world_shape, view_);
        if (outline.empty()) return;
        if (picture_.layers.empty() || picture_.layers.back().colour != layer.colour) picture_.layers.push_back(layer);
        panel_.figures.push_back({id, static_cast<std::uint32_t>(picture_.layers.size() - 1), std::move(outline)});
    }

    const CheckResult& check_;
    const Finding& finding_;
    const SnapshotShape* now_;
    const SnapshotShape* was_;
    const SnapshotShape* other_now_;
    const SnapshotShape* other_was_;
    std::optional<Vec2> spot_;
    Bounds2 view_;
    Panel panel_;
    Picture picture_{.width = kCloseUpWidth};
};

}  // namespace

std::optional<Picture> finding_picture(const CheckResult& check, const Finding& finding) {
    return check.after ? CloseUp(check, finding).run() : std::nullopt;
}

}  // namespace collide
