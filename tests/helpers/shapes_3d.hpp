// Seeded 3D shapes, and brute force as an independent check on them.
#pragma once

#include <vector>

#include "helpers/random.hpp"
#include "scene/scene.hpp"
#include "scene/shapes_3d.hpp"

namespace collide::testing {

Vec3 random_point_3d(Random& random, double low, double high);

// A part that is all the points within `radius` of the hull of `points`, which are in world coordinates.
struct ConvexSample {
    Part part;
    std::vector<Vec3> points;
    double radius = 0;
};

// Any convex type, flat and thin ones included, freely placed within `spread` of the origin.
ConvexSample random_convex_3d(Random& random, double spread);

// How far `b`, moved by `shift`, lies beyond `a` along the unit `axis`.
double gap_along(const ConvexSample& a, const ConvexSample& b, Vec3 axis, Vec3 shift = {});

// The distance, or minus the depth: the greatest gap along every axis that two features could define.
double signed_gap(const ConvexSample& a, const ConvexSample& b, Vec3 shift = {});

Scene scene_of_3d(const std::vector<Part>& parts);

}  // namespace collide::testing
