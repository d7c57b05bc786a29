// Convex hulls in 3D. Qhull does those with volume; points in a plane, in a line or all equal are ordinary input and
// give a polygon, a segment or a point.
#pragma once

#include <span>
#include <vector>

#include "geometry/polytope.hpp"

namespace collide {

// The hull of at least one point, after `transform`. Coplanar faces are one face. Throws Error if Qhull fails.
Polytope hull_of(std::span<const Vec3> points, PolytopeStore& store, const Transform3& transform = {});

// Points on the surface of a round piece, with some at each end of every axis. Their hull lies inside the piece by at
// most tolerance::kCurveError3 of the radius.
std::vector<Vec3> rounded_points(const Polytope& piece);

// The hull of those points, after `transform`.
Polytope rounded_hull(const Polytope& piece, PolytopeStore& store, const Transform3& transform = {});

// The volume of a piece's core.
double core_volume(const Polytope& piece);

}  // namespace collide
