// The scenes that a tile layer instances as its children.
#pragma once

#include <string>
#include <vector>

#include "readers/godot/tree/tree.hpp"

namespace collide::godot {

struct SceneTile {
    std::string name;  // `[column,row]`, after its layer's name if that has one
    Field scene;
    Field cells;
    Transform transform;
};

// Throws Error.
std::vector<SceneTile> scene_tiles(const Node& node, Loader& loader);

}  // namespace collide::godot
