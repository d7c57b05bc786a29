// Images as a page holds them.
#pragma once

#include <string>
#include <string_view>

#include "readers/images/image.hpp"

namespace collide {

// A PNG file in one grey, as opaque as `image` is. It must have pixels.
std::string silhouette_png(const AlphaImage& image);

std::string in_base64(std::string_view bytes);

}  // namespace collide
