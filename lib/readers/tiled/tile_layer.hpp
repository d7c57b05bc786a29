// A tile layer as shapes: one for each group of tiles with the same class, properties and role. On an orthogonal map a
// group is a tilemap; on any other it is a compound of instances, one for each cell.
#pragma once

#include "readers/tile_rules.hpp"
#include "readers/tiled/model.hpp"

namespace collide::tiled {

// Returns whether it gave any shape.
bool add_tile_layer(const Map& map, const Layer& layer, TileRules& rules, ReadContext& context, EditorScene& scene);

}  // namespace collide::tiled
