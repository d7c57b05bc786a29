// Images as collision geometry: each pixel that is opaque enough is a unit square. Failures throw Error.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "readers/context.hpp"

namespace collide {

struct PixelRect {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

struct AlphaImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> alpha;  // row by row from the top; 255 throughout if the image has no transparency
    bool has_transparency = false;    // an alpha channel, or a tRNS chunk
    std::string file;                 // that it was read from

    PixelRect whole() const { return {0, 0, width, height}; }
    bool contains(PixelRect rect) const {
        return std::uint64_t{rect.x} + rect.width <= width && std::uint64_t{rect.y} + rect.height <= height;
    }
};

bool is_png(std::string_view bytes);
bool is_webp(std::string_view bytes);

// Any kind of image, told by its content.
AlphaImage decode_image(std::string_view bytes, const std::string& name, ReadContext& context);
std::shared_ptr<const AlphaImage> cached_image(const std::string& path, ReadContext& context);

// All of the image at `path`, without decoding its pixels.
PixelRect measure_image(const std::string& path);

// Gives an image that has only a size and a file its pixels, all clear, within the limits.
void allocate_pixels(AlphaImage& image, ReadContext& context);

// The mask of `frame`, which lies in the image: kFull where the alpha is at least `alpha`.
TileGrid opaque_pixels(const AlphaImage& image, PixelRect frame, unsigned alpha);

unsigned greatest_alpha(const AlphaImage& image, PixelRect frame);

// Says that no pixel of `frame` reaches `alpha`, and what would.
void warn_transparent(const AlphaImage& image, PixelRect frame, unsigned alpha, const SourceLocation& place,
                      ReadContext& context);

// One shape for the image, or one for each frame of a sheet that has any pixel.
Scene read_image(std::string_view bytes, const Source& source);

}  // namespace collide
