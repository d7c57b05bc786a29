#include "render/finding_picture.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "render/reach_picture.hpp"
#include "rules/overhang.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

constexpr unsigned kCloseUpWidth = 520;
constexpr unsigned kLevelWidth = 760;
constexpr double kCloseUpAspect = 1.6;

// A shape is shown whole unless it is this many times the size of its fault.
constexpr double kAmountsAcross = 80;

// A place has a close-up if its shape is this many times as long as it is, or kAmountsAcross times as it is thick.
constexpr double kPlacesAcross = 5;

constexpr const char* kAddedColour = "#16a34a";
constexpr const char* kRemovedColour = "#dc2626";
constexpr const char* kMoveColour = "#6d28d9";

const SnapshotShape* named(const std::shared_ptr<const Snapshot>& snapshot, const std::string& id) {
    return snapshot && !id.empty() ? find_shape(*snapshot, id) : nullptr;
}

Bounds3 bounds_of_shape(const SnapshotShape* shape) {
    return shape == nullptr ? Bounds3{} : world_shape_bounds(shape->world_shape);
}

std::string name_of(const SnapshotShape& shape) {
    // Its end tells it from the others, and a picture has room for little more.
    constexpr std::size_t kLongest = 40;
    std::string name = brief_name(shape.id, shape.label);
    std::size_t parts_to_spare = static_cast<std::size_t>(std::ranges::count(shape.id, '/'));
    for (; parts_to_spare > 1 && name.size() > kLongest; --parts_to_spare) name.erase(0, name.find('/') + 1);
    return name;
}

// A finding's shape in both versions. Either may be null.
struct Versions {
    const SnapshotShape* was = nullptr;
    const SnapshotShape* now = nullptr;

    bool differ() const { return was != nullptr && (now == nullptr || was->world_shape != now->world_shape); }

    Bounds3 bounds() const {
        Bounds3 both = bounds_of_shape(was);
        both.add(bounds_of_shape(now));
        return both;
    }
};

// Another shape may have taken over a positional id.
Versions versions_of(const CheckResult& check, const Finding& finding) {
    const Diagnostic& about = finding.diagnostic;
    return {about.code == "shape-appeared" ? nullptr
                                           : named(check.before, finding.former.empty() ? about.shape : finding.former),
            about.code == "shape-vanished" ? nullptr : named(check.after, about.shape)};
}

const WorldShape* geometry_of(const SnapshotShape* shape) {
    return shape == nullptr ? nullptr : &shape->world_shape;
}

class CloseUp {
public:
    CloseUp(const CheckResult& check, const CloseUpOf& what, Shadows& shadows)
        : shadows_(shadows),
          after_(*check.after),
          what_(what),
          finding_(what.finding),
          shape_(versions_of(check, what.change != nullptr ? *what.change : finding_)),
          other_{named(check.before, finding_.other), named(check.after, finding_.other)},
          views_(straight_views(after_.y_axis)),
          view_(views_[0]) {
        const std::vector<double>& position = finding_.diagnostic.position;
        if (!position.empty()) spot_ = Vec3{position[0], position[1], position.size() > 2 ? position[2] : 0};
        if (finding_.parting) {
            mover_ = finding_.parting->moves_first ? shape_.now : other_.now;
            move_ = finding_.parting->by;
        }
    }

    std::optional<FindingPicture> run() {
        if (shape_.bounds().empty()) return std::nullopt;
        const SnapshotShape& shape = shape_.now != nullptr ? *shape_.now : *shape_.was;
        const bool names_space =
            shape.space.empty() || shape.id.ends_with('/' + shape.space) || shape.id.ends_with('@' + shape.space);
        picture_.title = names_space ? name_of(shape) : fmt::format("{} in space {}", name_of(shape), shape.space);
        if (what_.place != nullptr)
            picture_.title =
                fmt::format("place {}: {}", number_of(*what_.place), what_.place->added ? "added" : "removed");
        const bool can_show_change = !is_3d() || choose_side();
        if (is_about_change() && !can_show_change) return FindingPicture{from_an_angle(), true};
        choose_window();
        add_shapes(shape.space);
        if (what_.change != nullptr) add_change(*what_.change);
        if (mover_ != nullptr) add_parting();
        if (finding_.reach) {
            picture_.width = kLevelWidth;
            add_reach_highlights(panel_, *finding_.reach, kept_);
        }
        if (spot_ && mover_ == nullptr && !finding_.reach && (!is_about_change() || panel_.highlights.empty()))
            panel_.highlights.push_back({Highlight::Kind::point, "position", "#e11d48", {{view_.of(*spot_)}}});
        const bool is_whole = contains(panel_.region, seen_bounds(shape_.bounds(), view_));
        picture_.panels = {std::move(panel_)};
        return FindingPicture{std::move(picture_), what_.change != nullptr && is_whole && can_show_change};
    }

private:
    bool is_3d() const { return after_.dimensions == 3; }
    bool is_about_change() const { return what_.change == &finding_; }
    std::ptrdiff_t number_of(const ChangedPlace& place) const { return &place - what_.change->places.data() + 1; }

    Rings seen_only_in(const SnapshotShape* shape, const SnapshotShape* other, const View3& view) {
        return shadows_.only_in(geometry_of(shape), geometry_of(other), view);
    }

    // Lengths: how much of the change, and of the finding itself, a view shows.
    double change_seen(const View3& view) {
        if (what_.change == nullptr) return 0;
        const Bounds2 was = seen_bounds(bounds_of_shape(shape_.was), view);
        const Bounds2 now = seen_bounds(bounds_of_shape(shape_.now), view);
        if (was.empty() || now.empty()) return length(seen_bounds(shape_.bounds(), view).size());
        const double areas = signed_area(seen_only_in(shape_.now, shape_.was, view)) +
                             signed_area(seen_only_in(shape_.was, shape_.now, view));
        return std::sqrt(areas) + distance(was.min, now.min) + distance(was.max, now.max);
    }

    double fault_seen(const View3& view) {
        if (finding_.mesh && spot_) {
            const WorldShape* collider = geometry_of(shape_.now);
            const Bounds2 around = seen_bounds(grown(Bounds3{*spot_, *spot_}, finding_.amount.value_or(0)), view);
            const double apart =
                signed_area(cropped_rings(shadows_.only_in(collider, finding_.mesh.get(), view), around)) +
                signed_area(cropped_rings(shadows_.only_in(finding_.mesh.get(), collider, view), around));
            return std::sqrt(std::max(apart, 0.0));
        }
        if (mover_ != nullptr) return length(view.of(move_));
        const Bounds2 own = seen_bounds(bounds_of_shape(shape_.now), view);
        const Bounds2 other = seen_bounds(bounds_of_shape(other_.now), view);
        if (own.empty() || other.empty()) return length(seen_bounds(shape_.bounds(), view).size());
        return std::sqrt(signed_area(seen_only_in(shape_.now, other_.now, view)) /
                         std::max(own.size().x * own.size().y, tolerance::kSmallestFrame)) *
                   largest(shape_.bounds().size()) +
               std::sqrt(distance_squared(own, other));
    }

    // The fault comes first, and among the views that show it about as well, the change. Returns whether that is seen.
    bool choose_side() {
        constexpr double kAboutAsWell = 0.9;
        std::array<double, 3> faults{};
        for (std::size_t i = 0; i < faults.size() && !is_about_change(); ++i) faults[i] = fault_seen(views_[i]);
        const double enough = kAboutAsWell * *std::max_element(faults.begin(), faults.end());
        double most = -1;
        for (std::size_t i = 0; i < faults.size(); ++i) {
            const double seen = faults[i] >= enough ? change_seen(views_[i]) : -1;
            if (seen < 0 || kAboutAsWell * seen <= most) continue;
            most = seen;
            view_ = views_[i];
        }
        panel_.caption = view_.caption;
        if (is_about_change() && most < finding_.amount.value_or(0) / 2) return false;
        return most > tolerance::kHiddenInPicture * largest(shape_.bounds().size());
    }

    Picture from_an_angle() {
        const View3 view = angled_view(after_.y_axis, spot_ ? *spot_ - shape_.bounds().centre() : Vec3{});
        for (const SnapshotShape* shape : {shape_.was, shape_.now}) {
            if (shape == nullptr) continue;
            Panel panel{shape == shape_.was ? "before" : "after", view.y_axis};
            panel.has_rulers = false;
            panel.region = seen_bounds(shape_.bounds(), view);
            panel.facets = seen_facets(shape->world_shape, view);
            if (spot_) panel.highlights = {{Highlight::Kind::point, "position", "#e11d48", {{view.of(*spot_)}}}};
            picture_.panels.push_back(std::move(panel));
        }
        return std::move(picture_);
    }

    Bounds3 focus() const {
        if (finding_.reach) {
            const Bounds2 walk = reach_focus(*finding_.reach, seen_bounds(shape_.bounds(), view_));
            return {in_space(walk.min), in_space(walk.max)};
        }
        if (what_.place != nullptr) {
            // The thickness of a long, thin place must show, at the cost of its ends.
            const Vec2 size = what_.place->bounds.size();
            const Vec3 middle = in_space(what_.place->rings[0][0]);
            const double most = kAmountsAcross / 4 * std::min(size.x, size.y);
            if (most > 0 && largest(size) > 2 * most) return grown(Bounds3{middle, middle}, most * 0.7);
            return grown(Bounds3{in_space(what_.place->bounds.min), in_space(what_.place->bounds.max)},
                         largest(size) * 1.5);
        }
        Bounds3 focus = mover_ != nullptr && mover_ == other_.now ? bounds_of_shape(mover_) : shape_.bounds();
        if (mover_ != nullptr) focus.add(moved(bounds_of_shape(mover_), move_));
        for (const Ring& ring : finding_.sprite) {
            for (const Vec2 point : ring) focus.add(in_space(point));
        }
        const std::string& code = finding_.diagnostic.code;
        const bool is_about_whole = !finding_.places.empty() || code == "shape-moved" || code == "no-tunnelling";
        const double amount = mover_ != nullptr ? length(move_) : is_about_whole ? 0 : finding_.amount.value_or(0);
        if (!spot_) return focus;
        const Bounds3 spot{*spot_, *spot_};
        if (amount > 0 && largest(focus.size()) > kAmountsAcross * amount)
            return grown(spot, kAmountsAcross * amount / 4);
        focus.add(grown(spot, is_about_change() || mover_ != nullptr ? 0 : amount));
        return focus;
    }

    void choose_window() {
        const Bounds3 whole = focus();
        const Bounds2 seen = seen_bounds(whole, view_);
        const double size =
            largest(seen.size()) > 0 ? largest(seen.size()) : largest(bounds_of_shape(other_.now).size()) / 4;
        const bool is_wide_already = finding_.reach || !finding_.places.empty();
        const double margin = size > 0 ? size * (is_wide_already ? 0.08 : 0.3) : 1;
        const Bounds2 window = grown(seen, margin);
        const Vec2 widening{std::max(0.0, kCloseUpAspect * window.size().y - window.size().x) / 2, 0};
        panel_.y_axis = view_.y_axis;
        panel_.region = {window.min - widening, window.max + widening};
        panel_.is_cut_off = true;
        // The edges that cropping makes lie outside the panel.
        kept_ = grown(panel_.region, panel_.region.size().x / 10);
        nearby_ = grown(whole, margin + widening.x + panel_.region.size().x / 10);
    }

    void add_shapes(const std::string& space) {
        for (const SnapshotShape& shape : after_.shapes) {
            const bool is_around = shape.space == space && &shape != shape_.now && &shape != other_.now;
            if (is_around && intersects(bounds_of_shape(&shape), nearby_)) add(&shape, {"around it", "#b6c2d1"});
        }
        if (finding_.mesh && other_.now == nullptr)
            add_outline("mesh", shadows_.outline(*finding_.mesh, view_, kept_), {"mesh", "#d97706"});
        add_outline("sprite", Shadows().outline({finding_.sprite}, view_, kept_), {"sprite", "#0d9fb0"});
        if (other_.now != nullptr) add(other_.now, {name_of(*other_.now), "#d97706"});
        if (shape_.now != nullptr) add(shape_.now, {shape_.differ() ? "after" : name_of(*shape_.now), "#2563eb"});
        if (other_.differ()) add(other_.was, {name_of(*other_.was) + ", before", "#92400e", true});
        if (shape_.differ()) add(shape_.was, {"before", "#0f172a", true});
    }

    void shade(const Rings& area, bool added, std::string caption = {}) {
        Rings rings = cropped_rings(area, kept_);
        if (rings.empty()) return;
        panel_.highlights.push_back({Highlight::Kind::area, added ? "added" : "removed",
                                     added ? kAddedColour : kRemovedColour, std::move(rings), std::move(caption)});
    }

    void add_change(const Finding& change) {
        const bool are_numbered = change.places.size() > 1 && change.places.size() <= limits::kPicturesPerShape;
        for (const ChangedPlace& place : change.places) {
            const bool has_number = are_numbered && what_.place == nullptr && contains(panel_.region, place.bounds);
            shade(place.rings, place.added, has_number ? fmt::format("{}", number_of(place)) : "");
        }
        if (change.diagnostic.code == "shape-moved") {
            const Vec2 from = view_.of(bounds_of_shape(shape_.was).centre());
            const Vec2 to = view_.of(bounds_of_shape(shape_.now).centre());
            if (mover_ == nullptr)
                panel_.highlights.push_back({Highlight::Kind::arrow, "moved", "#0f172a", {{from, to}}});
        } else if (change.places.empty()) {
            shade(seen_only_in(shape_.now, shape_.was, view_), true);
            shade(seen_only_in(shape_.was, shape_.now, view_), false);
        }
    }

    void add_parting() {
        add_outline(mover_->id, Shadows().outline(moved(mover_->world_shape, move_), view_, kept_),
                    {"once parted", kMoveColour, true});
        const Vec3 from = spot_.value_or(bounds_of_shape(mover_).centre());
        panel_.highlights.push_back({Highlight::Kind::arrow,
                                     "the move that parts them",
                                     kMoveColour,
                                     {{view_.of(from), view_.of(from + move_)}},
                                     move_text(move_, after_.dimensions)});
    }

    void add(const SnapshotShape* shape, const PictureLayer& layer) {
        add_outline(shape->id, shadows_.outline(shape->world_shape, view_, kept_), layer);
    }

    void add_outline(const std::string& id, Contours outline, const PictureLayer& layer) {
        if (outline.empty()) return;
        if (picture_.layers.empty() || picture_.layers.back().colour != layer.colour) picture_.layers.push_back(layer);
        panel_.figures.push_back({id, static_cast<std::uint32_t>(picture_.layers.size() - 1), std::move(outline)});
    }

    Shadows& shadows_;
    const Snapshot& after_;
    const CloseUpOf& what_;
    const Finding& finding_;
    Versions shape_;
    Versions other_;
    std::array<View3, 3> views_;
    View3 view_;
    std::optional<Vec3> spot_;
    const SnapshotShape* mover_ = nullptr;  // of an overlap
    Vec3 move_;
    Bounds2 kept_;
    Bounds3 nearby_;
    Panel panel_;
    Picture picture_{.width = kCloseUpWidth};
};

}  // namespace

std::optional<FindingPicture> finding_picture(const CheckResult& check, const CloseUpOf& what, Shadows& shadows) {
    return check.after ? CloseUp(check, what, shadows).run() : std::nullopt;
}

std::vector<const ChangedPlace*> small_places(const CheckResult& check, const Finding& change) {
    const double across = largest(versions_of(check, change).bounds().size());
    std::vector<const ChangedPlace*> small;
    for (const ChangedPlace& place : change.places) {
        const Vec2 size = place.bounds.size();
        const bool is_small =
            kPlacesAcross * largest(size) < across || kAmountsAcross * std::min(size.x, size.y) < across;
        if (is_small && !place.rings.empty()) small.push_back(&place);
    }
    return small;
}

std::string brief_name(std::string_view id, std::string_view label) {
    constexpr std::string_view kUuid = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](char wanted, unsigned char c) { return wanted == '-' ? c == '-' : std::isxdigit(c) != 0; };
    std::string name = shown_id(id);
    for (std::size_t at = 0; at + kUuid.size() <= name.size(); ++at) {
        if (std::ranges::equal(kUuid, std::string_view(name).substr(at, kUuid.size()), fits))
            name.erase(at + kUuid.find('-'), kUuid.size() - kUuid.find('-'));
    }
    const bool says_more = !label.empty() && name.find(fmt::format("/{}/", label)) == std::string::npos;
    return says_more ? fmt::format("{} ({})", name, label) : name;
}

std::string move_text(Vec3 by, int dimensions) {
    return fmt::format("({}, {}{})", measured(by.x), measured(by.y), dimensions == 3 ? ", " + measured(by.z) : "");
}

}  // namespace collide
