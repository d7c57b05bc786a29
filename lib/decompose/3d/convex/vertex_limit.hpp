// Two ways to keep hulls to a number of vertices without uncovering anything.
#pragma once

#include <cstddef>
#include <vector>

#include "decompose/3d/convex/cell.hpp"

namespace collide::convex {

// A larger hull with at most `most` vertices, 4 or more. A box round the hull, or below 8 a tetrahedron, is cut by the
// hull's own faces: the large ones, so that they stay flat, and then whichever a corner is farthest outside of.
// For few vertices, the space behind the main faces alone is taken if it is smaller.
Points enclosing_corners(const Cell& hull, std::size_t most, double noise);

// A convex polygon as polygons with at most `most` corners each, 3 or more.
std::vector<Points> fan_of(std::span<const Vec3> polygon, std::size_t most);

// A hull with volume as pyramids with at most `most` vertices each, 4 or more, and one apex.
std::vector<Points> pyramids_of(const Cell& hull, std::size_t most);

}  // namespace collide::convex
