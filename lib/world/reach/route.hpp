// Ways through one region of free space: short, though not always the shortest.
//
// A best-first search picks the cells, entering each at the nearest point of its portal. The line through their portals
// is then pulled taut, one run in the same direction at a time.
#pragma once

#include <optional>

#include "world/reach/free_space.hpp"

namespace collide {

struct CellPoint {
    std::uint32_t cell = 0;
    Vec2 at;
};

// Both ends included. Without `to`, it leads to the frame, and `from` must be in the region FreeSpace::kOutside.
Ring find_route(const FreeSpace& space, const CellPoint& from, const std::optional<CellPoint>& to);

}  // namespace collide
