// How far one piece of geometry strays from another.
//
// The distance to a convex piece is convex, so over a triangle it is at most the linear function that agrees with it at
// the corners. The least of a few such functions bounds the distance to all the pieces, and its peak is the next point
// to try. The triangle with the highest bound is halved until no bound is above the farthest point found. The result is
// that bound, so it is never too small, even if the search runs out of steps. An edge is a flat triangle.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "geometry/pieces.hpp"
#include "support/function_ref.hpp"

namespace collide {

// The distance to the nearest of some pieces.
class DistanceField {
public:
    // `pieces` must not be empty.
    explicit DistanceField(Pieces pieces);

    double distance_to(Vec2 point) const { return nearest_to(point).distance; }

    // Calls `visit` with the index of each piece that is the nearest, to within rounding.
    void for_each_nearest(Vec2 point, FunctionRef<void(std::uint32_t)> visit) const;

    // The greatest distance of any point on the edges, or `least` if that is more.
    double farthest_on_edges(RingView ring, double least = 0) const;

    // The same for any point of a clean area.
    double farthest_in(const Rings& area, double least = 0) const;

private:
    using Corners = std::array<Vec2, 3>;

    struct Nearest {
        std::uint32_t piece;
        double distance;
    };

    Nearest nearest_to(Vec2 point) const;
    double bound_over(const Corners& corners, double& known) const;
    double farthest_over(const std::vector<Corners>& triangles, double known) const;

    Pieces pieces_;
    BoundsTree<2> tree_;
    double noise_;
};

// Each edge as a piece.
Pieces edges_of(const Rings& rings);

// The greatest distance from a point of `area` to `other`. Both are clean, and `other` is not empty.
double stray_distance(const Rings& area, const Rings& other);

}  // namespace collide
