// PNG images as collision geometry: each pixel that is opaque enough is a unit square. Failures throw Error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "readers/context.hpp"

namespace collide {

struct AlphaImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> alpha;  // row by row from the top; 255 throughout if the image has no transparency
    bool has_transparency = false;    // an alpha channel, or a tRNS chunk
};

struct PixelRect {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

bool is_png(std::string_view bytes);

// Any colour type and depth, interlaced or not.
AlphaImage decode_png(std::string_view bytes, const std::string& name, ReadContext& context);
const AlphaImage& cached_png(const std::string& path, ReadContext& context);

// The mask of `frame`, which lies in the image: kFull where the alpha is at least `alpha`.
TileGrid opaque_pixels(const AlphaImage& image, PixelRect frame, unsigned alpha);

unsigned greatest_alpha(const AlphaImage& image, PixelRect frame);

// Says that no pixel of `frame` reaches `alpha`, and what would.
void warn_transparent(const AlphaImage& image, PixelRect frame, unsigned alpha, const SourceLocation& place,
                      ReadContext& context);

// One shape for the image, or one for each frame of a sheet that has any pixel.
Scene read_png(std::string_view bytes, const Source& source);

}  // namespace collide
