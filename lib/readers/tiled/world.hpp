// The maps of a Tiled world: those that it lists, then those in its folder whose names match a pattern. Failures throw
// Error.
#pragma once

#include <string>
#include <vector>

#include "readers/tiled/document.hpp"

namespace collide::tiled {

struct WorldMap {
    std::string path;
    Vec2 position;
};

std::vector<WorldMap> read_world(const Node& world, const Source& source);

}  // namespace collide::tiled
