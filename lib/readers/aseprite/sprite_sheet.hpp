// Where the pixels of each frame of an Aseprite export are. Failures throw Error.
#pragma once

#include <string_view>

#include "readers/images/sprite.hpp"

namespace collide {

// Empty if the JSON names no sheet.
SpriteFinder sheet_sprites(std::string_view text, const Source& source);

}  // namespace collide
