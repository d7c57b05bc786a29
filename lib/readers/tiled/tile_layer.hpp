// A tile layer as shapes: one for each group of tiles with the same class and properties. On an orthogonal map a group
// is a tilemap; on any other it is a compound of instances, one for each cell.
#pragma once

#include "readers/tiled/model.hpp"
#include "readers/tiled/solid.hpp"

namespace collide::tiled {

void add_tile_layer(const Map& map, const Layer& layer, SolidTiles& solid, ReadContext& context, EditorScene& scene);

}  // namespace collide::tiled
