#include "render/page_images.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include <png.h>

namespace collide {

std::string silhouette_png(const AlphaImage& image) {
    constexpr std::uint8_t kGrey = 110;
    std::vector<std::uint8_t> pixels(2 * image.alpha.size(), kGrey);
    for (std::size_t i = 0; i < image.alpha.size(); ++i) pixels[2 * i + 1] = image.alpha[i];
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width;
    png.height = image.height;
    png.format = PNG_FORMAT_GA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
        throw Error("bad-image", static_cast<const char*>(png.message), image.file);
    bytes.resize(size);
    return bytes;
}

std::string in_base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < count ? static_cast<std::uint8_t>(bytes[at + i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

}  // namespace collide
