// The faces that close a rim: a loop of edges with a face on one side only.
//
// A cap is the triangulation of least area, by dynamic programming (Barequet and Sharir); a fan to the centre would
// wall up a doorway. Corners in line with their neighbours stay in the face along that side, so that no face is without
// area. A rim too long for the cubic search first loses the corners that matter least, each to a triangle of its own. A
// rim that lies in the plane of a larger one, inside it and running the other way, is a hole in that one's cap.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vec.hpp"

namespace collide {

// Indices of vertices, in order round a face or a rim.
using Loop = std::vector<std::uint32_t>;

// Its normal, as long as its area.
Vec3 loop_area(std::span<const std::uint32_t> loop, std::span<const Vec3> vertices);

// The caps run the way that their rims do.
std::vector<Loop> rim_caps(std::vector<Loop> rims, std::span<const Vec3> vertices);

}  // namespace collide
