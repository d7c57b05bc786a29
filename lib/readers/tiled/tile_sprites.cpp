#include "readers/tiled/tile_sprites.hpp"

#include <map>

#include <fmt/core.h>

#include "readers/options.hpp"
#include "readers/tiled/document.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace tiled {
namespace {

std::uint32_t pixel_count(const Node& node, const char* name) {
    return static_cast<std::uint32_t>(node.integer(name, 0, limits::kImagePixels, 0));
}

// A sheet of tiles, or the image of one tile in a collection.
struct TileImage {
    std::string file;  // empty if there is none
    SourceLocation place;
    bool has_colour_key = false;
    PixelRect rect;  // of a collection's tile; without a size, the whole image
};

TileImage read_tile_image(const Node& node) {
    TileImage result{.place = node.place("image")};
    if (!node.is_xml()) {
        result.file = node.text("image");
        result.has_colour_key = node.has("transparentcolor");
    } else if (const std::optional<Node> image = node.child("image")) {
        result.file = image->text("source");
        result.has_colour_key = image->has("trans");
    }
    result.rect = {pixel_count(node, "x"), pixel_count(node, "y"), pixel_count(node, "width"),
                   pixel_count(node, "height")};
    return result;
}

class TileSprites {
public:
    TileSprites(const Node& tileset, const Source& source)
        : source_(&source),
          sheet_(read_tile_image(tileset)),
          tile_{pixel_count(tileset, "tilewidth"), pixel_count(tileset, "tileheight")},
          margin_(pixel_count(tileset, "margin")),
          spacing_(pixel_count(tileset, "spacing")) {
        tileset.each_tile([&](std::uint32_t id, const Node& tile, const Properties&) {
            collection_.emplace(id, read_tile_image(tile));
        });
    }

    Sprite operator()(const Shape& shape) const {
        const std::optional<TileRange> tile = parse_tile_range(shape.attributes().space);
        if (!tile) return {};
        const auto own = collection_.find(tile->first);
        const bool has_own = own != collection_.end() && !own->second.file.empty();
        const TileImage& named = has_own ? own->second : sheet_;
        if (named.file.empty()) return {};
        ReadContext& context = source_->context;
        Cutout cutout{cached_image(context.find_file(source_->folder, named.file, named.place), context)};
        if (named.has_colour_key && !cutout.image->has_transparency) {
            named.place.fail("unsupported", "a transparent colour is not read; give the image an alpha channel");
        }
        if (!has_own) {
            cutout.rect = cell(tile->first, *cutout.image);
        } else {
            cutout.rect = named.rect.width > 0 && named.rect.height > 0 ? named.rect : cutout.image->whole();
        }
        return {named.file, {std::move(cutout)}};
    }

private:
    // As Tiled does, this counts the tiles that the image holds, whatever the file says it once held.
    PixelRect cell(std::uint32_t id, const AlphaImage& image) const {
        const auto fitting = [&](std::uint32_t length, std::uint32_t tile) {
            return tile == 0 || length < margin_ ? 0 : (length - margin_ + spacing_) / (tile + spacing_);
        };
        const std::uint32_t columns = fitting(image.width, tile_.width);
        if (columns == 0 || id / columns >= fitting(image.height, tile_.height)) {
            sheet_.place.fail("bad-value", fmt::format("tile {} lies outside the {}x{} image {}", id, image.width,
                                                       image.height, sheet_.file));
        }
        return {margin_ + id % columns * (tile_.width + spacing_), margin_ + id / columns * (tile_.height + spacing_),
                tile_.width, tile_.height};
    }

    const Source* source_;
    TileImage sheet_;
    FrameSize tile_;
    std::uint32_t margin_;
    std::uint32_t spacing_;
    std::map<std::uint32_t, TileImage> collection_;
};

}  // namespace
}  // namespace tiled

SpriteFinder tileset_sprites(std::string_view text, const Source& source) {
    const tiled::Document document(text, source.name);
    const tiled::Node root = document.root();
    // Early JSON files do not say what they are.
    const bool is_tileset =
        root.kind().empty() ? root.has("tilewidth") && !root.has("layers") : root.kind() == "tileset";
    return is_tileset ? SpriteFinder(tiled::TileSprites(root, source)) : SpriteFinder();
}

}  // namespace collide
