// The JSON that Aseprite exports with a sprite sheet.
#pragma once

#include <string>
#include <string_view>

#include "readers/format.hpp"
#include "readers/images/sprite.hpp"

namespace collide {

// Whether text starts exactly as Aseprite writes it.
bool starts_like_aseprite_sheet(std::string_view text);

// Aseprite leaves the line breaks and tabs of user data unescaped. This escapes them, and keeps every other value on
// its line.
std::string with_user_data_escaped(std::string_view text);

Evidence recognise_aseprite_sheet(const JsonInput& input);
Scene read_aseprite_sheet(const JsonValue& root, const Source& source);

// Empty if the JSON names no image.
SpriteFinder aseprite_sheet_sprites(std::string_view text, const Source& source);

}  // namespace collide
