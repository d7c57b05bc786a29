// What is solid only because nothing gave it a role: objects that have a class, of which most are coins, doors and
// enemies, and tiles that seem to be ladders, ledges or the like.
#pragma once

#include <set>
#include <string>

#include "scene/scene.hpp"

namespace collide {

struct DefaultWalls {
    std::set<std::string> whats;      // one for each such class or layer
    std::set<std::string> not_solid;  // the same for shapes of other roles, which the note's advice must leave alone
};

DefaultWalls find_default_walls(const Scene& scene);

void add_default_walls(DefaultWalls& all, const DefaultWalls& more);

// `walls.whats` is not empty.
Diagnostic default_walls_note(const DefaultWalls& walls);

}  // namespace collide
