// Tiles that are alike in physics and custom data make one shape. Failures throw Error.
#pragma once

#include <vector>

#include "readers/godot/collider.hpp"

namespace collide::godot {

// For a TileMapLayer or a TileMap. Cells on a square grid stay tilemaps.
std::vector<Collider> tile_layer_colliders(const Tree& tree, NodeIndex index, Loader& loader);

// For a tile set alone: each tile in a space of its own.
std::vector<Collider> tile_set_colliders(const Resource& resource, Loader& loader);

}  // namespace collide::godot
