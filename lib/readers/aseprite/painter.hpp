// Draws the alpha of an Aseprite file's cels. Order and blend modes change only colour, so they play no part. Every
// pixel that is unpacked or drawn counts against the limit on cells; linked cels are drawn once. Failures throw Error.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "readers/aseprite/document.hpp"
#include "readers/aseprite/field_reader.hpp"
#include "readers/images/image.hpp"

namespace collide::aseprite {

// The part of the canvas that has been drawn on; it may have no size.
struct Patch {
    PixelRect rect;
    AlphaImage image;
};

class Painter {
public:
    Painter(const Document& document, ReadContext& context) : document_(document), context_(context) {}

    // A layer's cel, which must exist, as it was painted: whatever its visibility and opacity.
    Patch cel(std::size_t frame, std::size_t layer);

    // The visible layers stacked, but for those that `left_out` marks; it may be empty.
    Patch picture(std::size_t frame, const std::vector<bool>& left_out = {});

private:
    struct Tileset {
        std::uint32_t width = 0;
        std::uint32_t height = 0;
        std::uint32_t count = 0;
        bool zero_is_empty = true;
        std::string pixels;  // the tiles, one below another
    };

    // A cel's layer, content, x, y and palette.
    using CelKey = std::tuple<std::size_t, const void*, std::int32_t, std::int32_t, std::array<std::uint8_t, 256>>;

    Patch draw_cel(std::size_t frame, std::size_t layer);
    Patch blank(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height);
    std::string unpack(FieldReader& fields, std::uint64_t width, std::uint64_t height, std::size_t item_bytes);
    const Tileset& tileset(std::uint32_t id, const SourceLocation& place);
    Patch tilemap(const Cel& cel, const Tileset& tiles, FieldReader& fields,
                  FunctionRef<std::uint8_t(std::string_view, std::size_t)> alpha_at);
    Patch stack(std::size_t frame, std::span<const std::size_t> layers, std::size_t depth);

    const Document& document_;
    ReadContext& context_;
    std::map<std::uint32_t, Tileset> tilesets_;
    std::map<CelKey, Patch> linked_;
};

// Draws `over` on `under`, which covers it.
void blend(Patch& under, const Patch& over, std::uint8_t opacity);

}  // namespace collide::aseprite
