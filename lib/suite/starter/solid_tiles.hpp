// Which of a level's tiles are solid, where they have no collision shapes to say so. The first of these decides:
//
// 1. A layer, class, tag or property that is named for collision. It excludes the other layers.
// 2. Layers that are named as walls, platforms, ladders, hazards or pickups, unless their own tiles have shapes.
// 3. A layer that is named as ground, unless it looks like a floor that is seen from above.
//
// Beside LDtk's IntGrid cells, tiles are art.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "readers/read.hpp"
#include "suite/starter/guess.hpp"

namespace collide {

struct SolidTiles {
    std::set<std::string> choices;   // every value of `solid` that would match some tile
    std::set<std::string> chosen;    // these two are not escaped
    std::set<std::string> floors;    // the choices that are named as ground and are not
    std::set<std::string> stood_on;  // those that characters are not sunk in
    Guesses guesses;
};

// `plain` is the level, read with no options. Throws Error.
SolidTiles guess_solid_tiles(const std::string& path, const Scene& plain);

// A layer that is a floor in one of a game's levels is one in all, but those where characters stand on it.
void agree_on_floors(std::span<SolidTiles* const> levels);

// A choice as a value of `solid`.
std::string solid_rule_for(const std::string& choice);

}  // namespace collide
