// A quick hull for comparing cuts and merges, of which there are thousands. No result is made of one.
//
// Quickhull on points rounded to a grid that is coarse enough for doubles to be exact, so no input is degenerate to it.
// Points in one plane get a sliver of thickness; points in line give no triangles.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/vec.hpp"

namespace collide::convex {

struct RoughHull {
    std::vector<std::array<Vec3, 3>> triangles;
    double volume = 0;
    double area = 0;
    double error = 0;  // how far it may reach outside the true hull
};

// Points within `slack` of it may be left outside.
RoughHull rough_hull(std::span<const Vec3> points, double slack = 0);

}  // namespace collide::convex
