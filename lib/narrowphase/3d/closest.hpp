// The nearest points of two convex cores (Gilbert, Johnson and Keerthi).
//
// A simplex of their Minkowski difference moves toward the origin. Its weights are always those of real points of both
// cores, so a simplex too thin to solve costs at most its thickness.
#pragma once

#include "geometry/polytope.hpp"

namespace collide::in_3d {

// In the first piece's frame, with the second standing at `offset`.
struct PiecePair {
    const Polytope& a;
    const Polytope& b;
    Vec3 offset;
};

struct Closest {
    Vec3 on_a;
    Vec3 between;  // to the second core's point; zero, within the noise, if the cores meet
};

Closest closest_cores(const PiecePair& pair, double noise);

// The point of a piece's core nearest to `point`.
Vec3 closest_on_core(const Polytope& piece, Vec3 point, double noise);

}  // namespace collide::in_3d
