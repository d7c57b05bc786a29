#include "readers/tiled/tile_images.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "readers/images/image.hpp"

namespace collide::tiled {

std::optional<Vec2> TileImages::measure(const Tileset& tileset, const Image& image, bool required) {
    const auto [known, is_new] = sizes_.try_emplace(tileset.folder + '\n' + image.file);
    if (known->second || (!is_new && !required)) return known->second;
    std::string path;
    const std::optional<Diagnostic> fault = fault_of([&, &size = known->second] {
        path = context_.find_file(tileset.folder, image.file, image.place);
        const PixelRect whole = measure_image(path);
        size = Vec2{static_cast<double>(whole.width), static_cast<double>(whole.height)};
    });
    if (fault && required) throw Error(*fault);
    if (fault && !path.empty()) {
        context_.warn(
            image.place, "bad-image",
            fmt::format("{} cannot be measured ({}); the stored size is used, and may be stale", path, fault->message));
    }
    return known->second;
}

std::uint32_t TileImages::count(const Tileset& tileset) {
    if (!tileset.sheet) return tileset.count;
    const auto fitting = [&](Vec2 size) {
        const Vec2 room = highest(size + Vec2::all(tileset.spacing - tileset.margin), Vec2{});
        const Vec2 step = tileset.tile_size + Vec2::all(tileset.spacing);
        return static_cast<std::uint32_t>(
            std::min<double>(std::floor(room.x / step.x) * std::floor(room.y / step.y), kAnyTileCount));
    };
    if (const std::optional<Vec2> size = measure(tileset, *tileset.sheet, false)) return fitting(*size);
    const std::uint32_t stored = fitting(tileset.sheet->size);
    return tileset.count == kAnyTileCount && stored > 0 ? stored : std::max(stored, tileset.count);
}

bool TileImages::has_tile(const TileUse& use) {
    return use.tileset &&
           (use.id < use.tileset->count || use.tileset->tiles.contains(use.id) || use.id < count(*use.tileset));
}

Vec2 TileImages::size(const TileUse& use) {
    const Tile& tile = tile_of(use);
    const auto has_area = [](Vec2 size) { return size.x > 0 && size.y > 0; };
    if (has_area(tile.cut)) return tile.cut;
    if (tile.image) return measure(*use.tileset, *tile.image, !has_area(tile.image->size)).value_or(tile.image->size);
    if (!has_area(use.tileset->tile_size))
        use.tileset->place.fail("bad-value", "expected tiles with a width and a height");
    return use.tileset->tile_size;
}

Diagnostic missing_tile(const TileUse& use, const SourceLocation& place, std::string_view where) {
    const std::string problem = use.tileset ? fmt::format("would be tile {} of tileset \"{}\", which has no such tile",
                                                          use.id, use.tileset->name)
                                            : "belongs to no tileset";
    return place.diagnostic(Severity::error, "bad-tile-id",
                            fmt::format("tile id {}{} {}", use.global_id, where, problem));
}

}  // namespace collide::tiled
