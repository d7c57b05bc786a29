// Objects that have a class, and are solid only because nothing gave them a role. Most are coins, doors and enemies.
#pragma once

#include <set>
#include <string>

#include "scene/scene.hpp"

namespace collide {

// A WHAT for each such class.
using DefaultWalls = std::set<std::string>;

DefaultWalls find_default_walls(const Scene& scene);

// `walls` is not empty.
Diagnostic default_walls_note(const DefaultWalls& walls);

}  // namespace collide
