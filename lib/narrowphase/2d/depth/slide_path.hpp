// The translations of one body that rest it against another: a corner of one sliding along an edge of the other is a
// straight slide path, and two round corners rolling over each other make an arc.
#pragma once

#include <vector>

#include "narrowphase/2d/boundary.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"

namespace collide {

struct SlidePath {
    Vec2 from;  // for an arc, unit directions from the centre, at most a quarter turn apart
    Vec2 to;
    Vec2 anchor;        // an arc's centre, or a straight slide path's normal
    double radius = 0;  // 0 if straight

    Vec2 point(Vec2 parameter) const { return radius > 0 ? anchor + parameter * radius : parameter; }
    Vec2 normal(Vec2 parameter) const { return radius > 0 ? parameter : anchor; }

    // The parameter, a vector between `from` and `to`, of the point nearest to zero.
    Vec2 nearest_parameter(double noise) const {
        if (radius > 0) return nearest_on_arc(noise);
        const double share = std::min(std::max(0.0, -dot(from, to - from) / length_squared(to - from)), 1.0);
        return share < 1 ? lerp(from, to, share) : to;
    }

    Vec2 nearest_on_arc(double noise) const;
};

// The edges of one leaf of a boundary's tree.
struct BoundaryLeaf {
    const std::vector<BoundaryEdge>& edges;
    std::span<const BoundsTree<2>::Item> items;

    const BoundaryEdge& operator[](std::size_t i) const { return edges[items[i].index]; }
};

// Appends the slide paths of each boundary edge of `a` with each of `b`, which stands at `offset`.
void add_slide_paths(const BoundaryLeaf& a, const BoundaryLeaf& b, Vec2 offset, std::vector<SlidePath>& out);

// Appends what is left of `path` without the stretch around `parameter` that `difference` holds. An end that it holds
// by at most `slack` is kept, since an exact fit may be there.
void add_unblocked(const SlidePath& path, Vec2 parameter, const MinkowskiDifference& difference, double slack,
                   double noise, std::vector<SlidePath>& out);

}  // namespace collide
