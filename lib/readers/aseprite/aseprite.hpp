// Aseprite's own files, `.aseprite` and `.ase`. Failures throw Error.
#pragma once

#include <string>
#include <string_view>

#include "readers/images/sprite.hpp"

namespace collide {

bool is_aseprite(std::string_view bytes);

// Its slices, and the pixels that the options ask for. Without either, its picture.
Scene read_aseprite(std::string_view bytes, const Source& source);

// Each frame's picture, less the layers that are read as hitboxes. It takes the JSON export too.
SpriteFinder aseprite_sprites(std::string_view bytes, const Source& source);

// As an image, the file is its first frame. See images/codecs.hpp.
AlphaImage read_aseprite_header(std::string_view bytes, const std::string& name);
void decode_aseprite(std::string_view bytes, ReadContext& context, AlphaImage& image);

}  // namespace collide
