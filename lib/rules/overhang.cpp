#include "rules/overhang.hpp"

#include <algorithm>
#include <array>
#include <queue>

#include <fmt/core.h>

#include "decompose/2d/cut.hpp"
#include "geometry/orientation.hpp"
#include "polygon/even_odd.hpp"
#include "polygon/unite.hpp"
#include "rules/finding.hpp"
#include "rules/overhang_3d.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Curves and points: what has no area.
void add_strokes(const WorldShape& world_shape, std::vector<Edge>& edges) {
    for (const Ring& curve : world_shape.curves) {
        for (std::size_t i = 1; i < curve.size(); ++i) edges.push_back({curve[i - 1], curve[i]});
    }
    for (const Round& round : world_shape.rounds) {
        if (round.radius == 0) edges.push_back({round.from, round.to});
    }
}

// Finds the point of some triangles that is farthest from a set of edges. A segment is a flat triangle.
class FarthestSearch {
public:
    FarthestSearch(const EdgeTree& edges, double allowed)
        : edges_(edges), allowed_(allowed), noise_(tolerance::rounding(magnitude(edges.tree().root().bounds))) {}

    void add_convex(RingView ring) {
        const Sample first = sample_at(ring[0]);
        if (ring.size() < 3) return add({first, first, sample_at(ring.back())});
        Sample previous = sample_at(ring[1]);
        for (const Vec2 vertex : ring.subspan(2)) {
            const Sample next = sample_at(vertex);
            add({first, previous, next});
            previous = next;
        }
    }

    Overhang run() {
        for (std::size_t steps = 0; !open_.empty() && may_improve(open_.top().bound); ++steps) {
            if (steps == limits::kOverhangSteps) return give_up();
            Corners corners = open_.top().corners;
            open_.pop();
            const auto side = [&](std::size_t i) { return length_squared(corners[i].at - corners[(i + 1) % 3].at); };
            const std::array<double, 3> sides{side(0), side(1), side(2)};
            std::rotate(corners.begin(),
                        corners.begin() + (std::max_element(sides.begin(), sides.end()) - sides.begin()),
                        corners.end());
            const Sample middle = sample_at(lerp(corners[0].at, corners[1].at, 0.5));
            for (std::size_t end = 0; end < 2; ++end) {
                const bool flat = corners[2].at == corners[0].at || corners[2].at == corners[1].at;
                add({corners[end], middle, flat ? middle : corners[2]});
            }
        }
        return best_;
    }

private:
    struct Sample {
        Vec2 at;
        std::uint32_t nearest;
    };
    using Corners = std::array<Sample, 3>;

    struct Triangle {
        Corners corners;
        double bound;

        bool operator<(const Triangle& other) const { return bound < other.bound; }
    };

    Sample sample_at(Vec2 point) {
        const std::uint32_t nearest = edges_.nearest(point);
        const double found = edges_.edges()[nearest].distance_to(point);
        if (found > best_.distance) best_ = {found, in_space(point)};
        return {point, nearest};
    }

    bool may_improve(double bound) const {
        return bound > std::max(allowed_, best_.distance) * (1 + tolerance::kOverhangPrecision) + noise_;
    }

    void add(const Corners& corners) {
        std::array<Vec3, 3> distances;  // from each corner's nearest edge to the three corners
        for (int i = 0; i < 3; ++i) {
            for (int k = 0; k < 3; ++k) distances[i][k] = edges_.edges()[corners[i].nearest].distance_to(corners[k].at);
        }
        double bound = kInfinity;
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = i; j < 3; ++j) bound = std::min(bound, largest(distances[i] + distances[j]) / 2);
        }
        if (may_improve(bound)) open_.push({corners, bound});
    }

    // Once the verdict is known, only the last digits of the distance are in doubt.
    Overhang give_up() const {
        if (best_.distance > allowed_) return best_;
        throw Error("limit-exceeded",
                    fmt::format("comparing two outlines took more than {}", counted(limits::kOverhangSteps, "step")));
    }

    const EdgeTree& edges_;
    double allowed_;
    double noise_;
    Overhang best_;
    std::priority_queue<Triangle> open_;
};

// The distance to a round part is convex, so it is greatest at a vertex or at the far side of a round end.
Overhang overhang_beyond_round(const WorldShape& inner, const Round& outer) {
    Overhang best;
    const auto consider = [&](Vec2 point, double radius) {
        const Vec2 away = point - closest_on_segment(outer.from, outer.to, point);
        const double beyond = length(away) + radius - outer.radius;
        if (beyond > best.distance) best = {beyond, in_space(point + normalized(away) * radius)};
    };
    for (const Rings* paths : {&inner.outlines, &inner.curves}) {
        for (const Ring& path : *paths) {
            for (const Vec2 point : path) consider(point, 0);
        }
    }
    for (const Round& round : inner.rounds) {
        for (const Vec2 end : {round.from, round.to}) consider(end, round.radius);
    }
    return best;
}

}  // namespace

void add_edges(const Rings& rings, std::vector<Edge>& edges) {
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[next_index(i, ring.size())]});
    }
}

EdgeTree::EdgeTree(std::vector<Edge> edges)
    : edges_(std::move(edges)), tree_(edges_.size(), [&](std::size_t i) { return edges_[i].bounds(); }) {}

std::uint32_t EdgeTree::nearest(Vec2 point) const {
    std::uint32_t found = 0;
    double limit = kInfinity;
    const auto cost = [&](const Bounds2& bounds) { return distance_squared(bounds, Bounds2{point, point}); };
    tree_.best(cost, limit, [&](std::uint32_t i) {
        const double squared = length_squared(point - closest_on_segment(edges_[i].from, edges_[i].to, point));
        if (squared >= limit) return;
        limit = squared;
        found = i;
    });
    return found;
}

Rings filled_area(const WorldShape& world_shape) {
    std::vector<Rings> areas;
    if (!world_shape.outlines.empty()) areas.push_back(world_shape.outlines);
    for (const Round& round : world_shape.rounds) {
        const std::array<Vec2, 2> ends{round.from, round.to};
        const RingView core(ends.data(), round.from == round.to ? 1 : 2);
        if (round.radius > 0) areas.push_back({rounded_outline(core, round.radius)});
    }
    return unite(std::move(areas));
}

Rings area_without(const Rings& area, Rings removed) {
    for (Ring& ring : removed) std::reverse(ring.begin(), ring.end());
    removed.insert(removed.end(), area.begin(), area.end());
    return fill_positive(std::move(removed)).or_throw();
}

Cover::Cover(std::span<const WorldShape* const> world_shapes) {
    PlacedMeshes placed_meshes;
    for (const WorldShape* world_shape : world_shapes)
        placed_meshes.insert(placed_meshes.end(), world_shape->meshes.begin(), world_shape->meshes.end());
    if (!placed_meshes.empty()) {
        cover_3d_ = std::make_shared<const Cover3>(placed_meshes);
        return;
    }
    if (const WorldShape& first = *world_shapes.front();
        world_shapes.size() == 1 && first.rounds.size() == 1 && first.outlines.empty() && first.curves.empty()) {
        only_round_ = first.rounds[0];
        return;
    }
    std::vector<Rings> areas;
    for (const WorldShape* world_shape : world_shapes) {
        if (Rings area = filled_area(*world_shape); !area.empty()) areas.push_back(std::move(area));
        for (const Round& round : world_shape->rounds) {
            curve_error_ = std::max(curve_error_, tolerance::kCurveError * round.radius);
        }
    }
    area_ = CroppableRings(unite(std::move(areas)));
    std::vector<Edge> edges;
    add_edges(area_.rings(), edges);
    boundary_edges_ = edges.size();
    for (const WorldShape* world_shape : world_shapes) add_strokes(*world_shape, edges);
    edges_ = EdgeTree(std::move(edges));
}

// Counts crossings along an axis. A level is often far longer one way, so the ray takes the shorter.
bool Cover::fills(Vec2 point) const {
    if (boundary_edges_ == 0) return false;
    const Vec2 size = edges_.tree().root().bounds.size();
    const int across = size.x <= size.y ? 1 : 0;
    Bounds2 ray{point, point};
    ray.max[1 - across] = kInfinity;
    bool inside = false;
    edges_.tree().for_each(ray, [&](std::uint32_t i) {
        const Edge& edge = edges_.edges()[i];
        const bool rises = edge.to[across] > point[across];
        if (i >= boundary_edges_ || rises == (edge.from[across] > point[across])) return;
        if ((orientation(edge.from, edge.to, point) > 0) == (rises == (across == 1))) inside = !inside;
    });
    return inside;
}

double Cover::distance_to(Vec3 point) const {
    if (cover_3d_) return length(cover_3d_->way_to(point));
    const Vec2 at = in_plane(point);
    if (only_round_)
        return std::max(0.0, Edge{only_round_->from, only_round_->to}.distance_to(at) - only_round_->radius);
    if (edges_.edges().empty()) return kInfinity;
    return fills(at) ? 0 : edges_.edges()[edges_.nearest(at)].distance_to(at);
}

Rings Cover::area_within(const Bounds2& view) const {
    return fill_positive(area_.cropped(view)).or_throw();
}

Rings Cover::area_outside(const Rings& area) const {
    Bounds2 bounds;
    for (const Ring& ring : area) bounds.add(bounds_of(ring));
    const auto enters = [&](const Bounds2& other) {
        return largest(highest(other.min - bounds.max, bounds.min - other.max)) < 0;
    };
    if (!edges_.tree().find_if(enters, [&](std::uint32_t i) { return i < boundary_edges_; })) {
        return fills(bounds.centre()) ? Rings{} : area;
    }
    return area_without(area, area_.cropped(grown(bounds, largest(bounds.size()))));
}

std::vector<Edge> Cover::stretches_outside(const Edge& stroke) const {
    Ring cuts{stroke.from, stroke.to};
    edges_.tree().for_each(stroke.bounds(), [&](std::uint32_t i) {
        const Edge& edge = edges_.edges()[i];
        if (segments_cross(stroke.from, stroke.to, edge.from, edge.to)) {
            cuts.push_back(crossing_point(stroke.from, stroke.to, edge.from, edge.to));
        } else if (orientation(stroke.from, stroke.to, edge.from) == 0 &&
                   strictly_between(stroke.from, stroke.to, edge.from)) {
            cuts.push_back(edge.from);
        }
    });
    const Vec2 along = stroke.to - stroke.from;
    std::sort(cuts.begin(), cuts.end(),
              [&](Vec2 a, Vec2 b) { return dot(a - stroke.from, along) < dot(b - stroke.from, along); });
    std::vector<Edge> outside;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (!fills(lerp(cuts[i - 1], cuts[i], 0.5))) outside.push_back({cuts[i - 1], cuts[i]});
    }
    return outside;
}

// What the round part's polygon misses: the true arc's depth past the boundary that is closest to an end.
Overhang Cover::overhang_of_round(const Round& round) const {
    Overhang best;
    for (const Vec2 end : {round.from, round.to}) {
        const Edge& edge = edges_.edges()[edges_.nearest(end)];
        const Vec2 toward = closest_on_segment(edge.from, edge.to, end) - end;
        const Vec2 tip = end + normalized(fills(end) ? toward : -toward) * round.radius;
        const double beyond = fills(tip) ? 0 : edges_.edges()[edges_.nearest(tip)].distance_to(tip);
        if (beyond > best.distance) best = {beyond, in_space(tip)};
    }
    return best;
}

std::optional<Overhang> Cover::overhang_of(const WorldShape& inner, double allowed) const {
    const Bounds3 bounds = world_shape_bounds(inner);
    if (bounds.empty()) return std::nullopt;
    allowed += curve_error_ + tolerance::kSeamWidth * tolerance::rounding(magnitude(bounds));
    Overhang best;
    if (cover_3d_) {
        best = cover_3d_->overhang_of(inner.meshes, allowed);
    } else if (only_round_) {
        best = overhang_beyond_round(inner, *only_round_);
    } else {
        FarthestSearch search(edges_, allowed);
        const Rings area = filled_area(inner);
        if (Rings outside = area.empty() ? area : area_outside(area); !outside.empty()) {
            const Cut cut = cut_part({Polygon{outside[0], {outside.begin() + 1, outside.end()}}});
            for (std::size_t i = 0; i < cut.pieces.size(); ++i) search.add_convex(cut.pieces[i].vertices);
        }
        std::vector<Edge> strokes;
        add_strokes(inner, strokes);
        for (const Edge& stroke : strokes) {
            for (const Edge& part : stretches_outside(stroke)) search.add_convex(std::array{part.from, part.to});
        }
        best = search.run();
        for (const Round& round : inner.rounds) {
            const Overhang arc = overhang_of_round(round);
            if (arc.distance > best.distance) best = arc;
        }
    }
    return best.distance > allowed ? std::optional(best) : std::nullopt;
}

}  // namespace collide
