// A tile layer as shapes: one for each group of tiles with the same class, properties and role. On an orthogonal map a
// group is a tilemap; on any other it is a compound of instances, one for each cell.
#pragma once

#include "readers/tile_rules.hpp"
#include "readers/tiled/tile_images.hpp"

namespace collide::tiled {

// Returns whether it gave any shape. A tile that no tileset has is an error where it may be a hole in the collision: if
// rules choose it, if the layer gives shapes, or if neither rules nor other tiles show the layer to be decoration.
// `lone_stray`, if empty, gets the fault of a layer that has nothing but tiles that no tileset has.
bool add_tile_layer(const Map& map, const Layer& layer, TileRules& rules, TileImages& images, ReadContext& context,
                    EditorScene& scene, std::optional<Diagnostic>& lone_stray);

}  // namespace collide::tiled
