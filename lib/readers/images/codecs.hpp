// What each kind of image supplies to image.cpp. Failures throw Error.
//
// Reading a header gives an image without pixels, so that its size can be refused first. Decoding is given that image
// again, with room for them.
#pragma once

#include "readers/images/image.hpp"

namespace collide {

// Any colour type and depth, interlaced or not.
AlphaImage read_png_header(std::string_view bytes, const std::string& name);
void decode_png(std::string_view bytes, ReadContext& context, AlphaImage& image);

// Lossy or lossless, but not animated.
AlphaImage read_webp_header(std::string_view bytes, const std::string& name);
void decode_webp(std::string_view bytes, ReadContext& context, AlphaImage& image);

}  // namespace collide
