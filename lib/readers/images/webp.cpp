#include <algorithm>

#include <webp/decode.h>

#include "readers/images/codecs.hpp"

namespace collide {
namespace {

const std::uint8_t* webp_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

}  // namespace

bool is_webp(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.substr(std::min<std::size_t>(8, bytes.size())).starts_with("WEBP");
}

AlphaImage read_webp_header(std::string_view bytes, const std::string& name) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(webp_data(bytes), bytes.size(), &features) != VP8_STATUS_OK)
        throw Error("bad-image", "damaged WebP: its header cannot be read", name);
    if (features.has_animation != 0)
        throw Error("unsupported", "this WebP image is animated; export its frames as one sheet", name);
    return {.width = static_cast<std::uint32_t>(features.width),
            .height = static_cast<std::uint32_t>(features.height),
            .has_transparency = features.has_alpha != 0};
}

void decode_webp(std::string_view bytes, ReadContext&, AlphaImage& image) {
    std::vector<std::uint8_t> rgba(4 * image.alpha.size());
    const auto stride = static_cast<int>(4 * image.width);
    if (WebPDecodeRGBAInto(webp_data(bytes), bytes.size(), rgba.data(), rgba.size(), stride) == nullptr)
        throw Error("bad-image", "damaged WebP: its pixels cannot be decoded; is it cut short?", image.file);
    for (std::size_t i = 0; i < image.alpha.size(); ++i) image.alpha[i] = rgba[4 * i + 3];
}

}  // namespace collide
