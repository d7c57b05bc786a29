#include "readers/images/header_size.hpp"

#include <algorithm>
#include <cstdint>

namespace collide {
namespace {

// Bytes past the end are zero, which is no size.
std::uint32_t header_number(std::string_view bytes, std::size_t at, std::size_t length, bool big_endian = false) {
    if (at + length > bytes.size()) return 0;
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < length; ++i)
        value = value << 8U | static_cast<std::uint8_t>(bytes[at + (big_endian ? i : length - 1 - i)]);
    return value;
}

PixelRect bmp_size(std::string_view bytes) {
    constexpr std::uint32_t kCoreHeader = 12;
    constexpr std::uint32_t kLongestHeader = 124;
    const std::uint32_t header = header_number(bytes, 14, 4);
    if (header == kCoreHeader) return {0, 0, header_number(bytes, 18, 2), header_number(bytes, 20, 2)};
    const std::uint32_t width = header_number(bytes, 18, 4);
    if (header < kCoreHeader || header > kLongestHeader || static_cast<std::int32_t>(width) < 0) return {};
    // The height is negative if the rows run from the top.
    const std::uint32_t height = header_number(bytes, 22, 4);
    return {0, 0, width, std::min(height, 0U - height)};
}

// From the first start-of-frame segment.
PixelRect jpeg_size(std::string_view bytes) {
    constexpr std::uint32_t kFill = 0xFF;
    constexpr std::uint32_t kStartOfScan = 0xDA;
    for (std::size_t at = 2; header_number(bytes, at, 1) == kFill;) {
        const std::uint32_t marker = header_number(bytes, at + 1, 1);
        if (marker == kStartOfScan) break;
        // C4, C8 and CC are tables and an extension.
        if ((marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC)
            return {0, 0, header_number(bytes, at + 7, 2, true), header_number(bytes, at + 5, 2, true)};
        at += marker == kFill ? 1 : 2 + header_number(bytes, at + 2, 2, true);
    }
    return {};
}

}  // namespace

std::optional<PixelRect> size_in_header(std::string_view bytes) {
    PixelRect size;
    if (bytes.starts_with("BM")) size = bmp_size(bytes);
    if (bytes.starts_with("\xFF\xD8")) size = jpeg_size(bytes);
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"))
        size = {0, 0, header_number(bytes, 6, 2), header_number(bytes, 8, 2)};
    return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace collide
