#include "bake/deviation.hpp"

#include <algorithm>
#include <array>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

double distance_to_convex(RingView ring, Vec2 point) {
    double nearest = kInfinity;
    bool inside = ring.size() > 2;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 next = ring[next_index(i, ring.size())];
        inside = inside && cross(next - ring[i], point - ring[i]) >= 0;
        nearest = std::min(nearest, length_squared(point - closest_on_segment(ring[i], next, point)));
    }
    return inside ? 0 : std::sqrt(nearest);
}

}  // namespace

Pieces edges_of(const Rings& rings) {
    Pieces edges;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const std::array<Vec2, 2> ends{ring[i], ring[next_index(i, ring.size())]};
            edges.add({ends});
        }
    }
    return edges;
}

DistanceField::DistanceField(Pieces pieces, double typical)
    : pieces_(std::move(pieces)),
      tree_(pieces_.size(), [&](std::size_t i) { return piece_bounds(pieces_[i]); }),
      precision_(tolerance::kDeviationSearch * typical + tolerance::rounding(magnitude(tree_.root().bounds))) {}

DistanceField::Sample DistanceField::sample(Vec2 point, std::uint32_t guess) const {
    Sample best{point, guess, distance_to_convex(pieces_[guess].vertices, point)};
    const Bounds2 spot{point, point};
    // Looking close by first keeps a poor guess from opening half the tree.
    for (double reach = precision_ / tolerance::kDeviationSearch;; reach *= 8) {
        tree_.find_if(
            [&](const Bounds2& bounds) {
                return std::sqrt(distance_squared(bounds, spot)) < std::min(reach, best.distance);
            },
            [&](std::uint32_t i) {
                const double found = distance_to_convex(pieces_[i].vertices, point);
                if (found < best.distance) best = {point, i, found};
                return false;
            });
        if (best.distance <= reach) return best;
    }
}

double DistanceField::farthest_between(const Sample& a, const Sample& b, double known) const {
    known = std::max({known, a.distance, b.distance});
    const double bound = std::min({distance_to_convex(pieces_[a.nearest].vertices, b.at),
                                   distance_to_convex(pieces_[b.nearest].vertices, a.at),
                                   (a.distance + b.distance + distance(a.at, b.at)) / 2});
    if (bound <= known + precision_) return known;
    const Sample middle = sample(lerp(a.at, b.at, 0.5), a.nearest);
    return farthest_between(middle, b, farthest_between(a, middle, known));
}

double DistanceField::farthest_on_edges(RingView ring, double known) const {
    Sample previous = sample(ring.back(), 0);
    for (const Vec2 point : ring) {
        const Sample next = sample(point, previous.nearest);
        known = farthest_between(previous, next, known);
        previous = next;
    }
    return known;
}

double DistanceField::farthest_in(const Pieces& triangles) const {
    double farthest = 0;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const RingView at = triangles[i].vertices;
        const Vec2 weighted = (at[1] - at[0]) * distance(at[0], at[2]) + (at[2] - at[0]) * distance(at[0], at[1]);
        farthest = farthest_on_edges(at, std::max(farthest, sample(at[0] + weighted / perimeter(at), 0).distance));
    }
    return farthest;
}

}  // namespace collide
