// Aseprite's own file as plain values. Pixels stay packed until they are drawn, so that damage to a layer that nobody
// asks for is no fault. Failures throw Error.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "readers/aseprite/animation.hpp"

namespace collide::aseprite {

inline constexpr std::uint8_t kOpaque = 255;

struct Layer {
    enum class Kind : std::uint16_t { image, group, tilemap };

    Kind kind = Kind::image;
    std::string name;
    std::string path;                 // the names of its groups and its own, joined by `/`
    std::vector<std::size_t> groups;  // that hold it, the outermost first
    bool shown = true;                // with all its groups
    bool is_background = false;
    bool is_reference = false;  // a drawing aid, which is never exported
    std::uint8_t opacity = kOpaque;
    std::uint32_t tileset = 0;
    Properties properties;
};

struct Cel {
    enum class Kind : std::uint16_t { raw, linked, compressed, tilemap };

    Kind kind = Kind::raw;  // never `linked`: such a cel takes the kind and content of the one that it links to
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint8_t opacity = kOpaque;
    std::string_view content;  // its size, and then its pixels or tiles
    std::shared_ptr<Properties> properties;
};

struct Frame {
    std::map<std::size_t, Cel> cels;              // by layer
    std::array<std::uint8_t, 256> palette_alpha;  // for indexed colour
};

struct Document {
    std::string file;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::size_t pixel_bytes = 0;  // 1: an index; 2: grey and alpha; 4: RGBA
    std::uint8_t clear_index = 0;
    std::vector<Layer> layers;
    std::vector<Frame> frames;
    std::map<std::uint32_t, std::string_view> tilesets;  // by id: the rest of the chunk
    Animation animation;
};

// The result points into `bytes`.
Document read_document(std::string_view bytes, const std::string& name, ReadContext& context);

}  // namespace collide::aseprite
