// The outline of a grid's filled cells, found by walking along cell edges with those on the left. Where two cells
// meet only at a corner the walk stays with its own cell, so the rings touch there and never cross.
#pragma once

#include <vector>

#include "geometry/ring.hpp"
#include "scene/shapes_2d.hpp"

namespace collide {

// In scene units, corners only. `filled` is indexed by cell value.
Rings tile_outline(const TileGrid& grid, const std::vector<bool>& filled);

}  // namespace collide
