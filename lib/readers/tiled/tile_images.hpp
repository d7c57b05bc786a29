// What only a tileset's images can say. Tiled goes by the images, and what a file stores about them is a hint that
// grows stale when they are redrawn; it serves where an image is missing or of a kind that is not read. Failures throw
// Error.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "readers/tiled/model.hpp"

namespace collide::tiled {

class TileImages {
public:
    explicit TileImages(ReadContext& context) : context_(context) {}

    // Ids below this are tiles without being listed.
    std::uint32_t count(const Tileset& tileset);

    // Opens the sheet only for an id past the stored count.
    bool has_tile(const TileUse& use);

    // Opens the image of a tile in a collection, so ask only if a shape depends on it.
    Vec2 size(const TileUse& use);

private:
    // `required` is for an image whose size is not stored.
    std::optional<Vec2> measure(const Tileset& tileset, const Image& image, bool required);

    ReadContext& context_;
    std::map<std::string, std::optional<Vec2>> sizes_;  // by folder and reference
};

// The error for a tile that is not there. `where` is added to the message.
Diagnostic missing_tile(const TileUse& use, const SourceLocation& place, std::string_view where = {});

}  // namespace collide::tiled
