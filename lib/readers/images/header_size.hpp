// The size of an image of a kind whose pixels are not read: BMP, GIF or JPEG.
#pragma once

#include <optional>
#include <string_view>

#include "readers/images/image.hpp"

namespace collide {

// Nothing for another kind, or a damaged header.
std::optional<PixelRect> size_in_header(std::string_view bytes);

}  // namespace collide
