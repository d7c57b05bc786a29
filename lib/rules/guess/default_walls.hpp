// What is solid only because nothing gave it a role: objects that have a class, of which most are coins, doors and
// enemies, and tiles that seem to be ladders, ledges or the like.
#pragma once

#include <set>
#include <string>

#include "scene/scene.hpp"

namespace collide {

// A WHAT for each such class or layer.
using DefaultWalls = std::set<std::string>;

DefaultWalls find_default_walls(const Scene& scene);

// `walls` is not empty.
Diagnostic default_walls_note(const DefaultWalls& walls);

}  // namespace collide
