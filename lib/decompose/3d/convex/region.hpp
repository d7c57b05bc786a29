// The part of a solid that is in one convex cell.
//
// Each extreme point of that part is a corner of a clipped triangle or a corner of the cell, so the hull of those
// covers it. A triangle in a cutting plane goes to the side that the solid is on.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "decompose/3d/convex/cell.hpp"
#include "decompose/3d/convex/solid.hpp"

namespace collide::convex {

struct Region {
    ShellChoice shell;
    Cell cell;
    Polygons fragments;
    std::vector<std::uint32_t> triangles;  // that each fragment is from
    Points points;                         // whose hull covers it
};

Region whole_region(const Solid& solid);
std::vector<Region> shell_regions(const Solid& solid);

// Behind the plane, then in front. Points within `flat` of it are on it, and it must divide the region's by more.
std::array<Region, 2> cut_region(const Solid& solid, const Region& region, const Plane& plane, double flat);

// Appends the corners at which the solid fills the cell.
void append_solid_corners(const Solid& solid, ShellChoice shell, const Cell& cell, double flat, Points& out);

}  // namespace collide::convex
