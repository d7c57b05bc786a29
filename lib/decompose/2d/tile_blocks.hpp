// Covers a grid's full tiles with rectangles in one pass: runs along each row, continued downward while the next row
// has the same run. Not the fewest, but few enough for finding contacts.
#pragma once

#include <vector>

#include "geometry/bounds.hpp"
#include "scene/shapes_2d.hpp"

namespace collide {

// In scene units.
std::vector<Bounds2> tile_blocks(const TileGrid& grid);

}  // namespace collide
