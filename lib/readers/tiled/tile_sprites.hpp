// The picture of each tile of a tileset.
#pragma once

#include <string_view>

#include "readers/images/sprite.hpp"

namespace collide {

// Empty for a map, a template or a world.
SpriteFinder tileset_sprites(std::string_view text, const Source& source);

}  // namespace collide
