#include "readers/tiled/tile_layer.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "geometry/bounds.hpp"
#include "readers/tiled/placing.hpp"

namespace collide::tiled {
namespace {

// Cells side by side in a row that hold the same value.
struct CellRun {
    std::int64_t x;
    std::int64_t y;
    std::uint32_t length;
    std::uint32_t value;  // as in TileGrid
};

struct TileGroup {
    Properties properties;  // those that all its tiles have
    std::optional<Role> role;
    std::vector<Prototype> tiles;
    std::vector<CellRun> runs;
    bool started = false;
};

// What one tile id, with its flips, adds to a group.
struct Contribution {
    TileGroup* group;
    std::uint32_t value;
};

std::string prototype_name(const TileUse& use) {
    const auto mark = [&](std::uint32_t bit, const char* letter) { return (use.flips & bit) != 0 ? letter : ""; };
    return fmt::format("{}/{}{}{}{}{}", use.tileset->name, use.id, mark(kFlipDiagonal, "d"), mark(kFlipHorizontal, "h"),
                       mark(kFlipVertical, "v"), mark(kTurn120, "r"));
}

Bounds2 cell_bounds(std::span<const CellRun> runs) {
    Bounds2 bounds;
    for (const CellRun& run : runs) {
        const Vec2 corner{static_cast<double>(run.x), static_cast<double>(run.y)};
        bounds.add(Bounds2{corner, corner + Vec2{static_cast<double>(run.length), 1}});
    }
    return bounds;
}

class TileLayerReader {
public:
    TileLayerReader(const Map& map, const Layer& layer, TileRules& rules, ReadContext& context)
        : map_(map), layer_(layer), rules_(rules), context_(context) {}

    bool add_to(EditorScene& scene) {
        for (const Chunk& chunk : layer_.chunks) sort_cells(chunk);
        std::vector<TileGroupKey> keys;
        for (const auto& group : groups_) keys.push_back(group.first);
        const std::vector<std::string> suffixes = tile_group_suffixes(keys);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            TileGroup& group = groups_[keys[i]];
            Part part = is_orthogonal() ? as_tilemaps(group) : as_instances(group);
            scene.add({layer_.path + suffixes[i], layer_.name, {}, layer_.place, group.role}, std::move(part),
                      group.properties);
        }
        return !keys.empty();
    }

private:
    bool is_orthogonal() const { return map_.grid.orientation == Orientation::orthogonal; }

    void sort_cells(const Chunk& chunk) {
        for (std::size_t begin = 0, end = 0; begin < chunk.ids.size(); begin = end) {
            const std::uint32_t id = chunk.ids[begin];
            const std::size_t row = begin / chunk.width;
            const std::size_t row_end = (row + 1) * chunk.width;
            while (end < row_end && chunk.ids[end] == id) ++end;
            if ((id & ~kFlipBits) == 0) continue;
            const std::int64_t x = chunk.x + static_cast<std::int64_t>(begin % chunk.width);
            const std::int64_t y = chunk.y + static_cast<std::int64_t>(row);
            const auto [known, is_new] = contributions_.try_emplace(id);
            if (is_new)
                known->second = contribute(find_tile(
                    map_.tilesets, id, chunk.place, fmt::format(" at column {}, row {} of \"{}\"", x, y, layer_.path)));
            for (const auto& [group, value] : known->second)
                add_run(*group, {x, y, static_cast<std::uint32_t>(end - begin), value});
        }
    }

    void add_run(TileGroup& group, const CellRun& run) {
        CellRun* last = group.runs.empty() ? nullptr : &group.runs.back();
        if (last != nullptr && last->y == run.y && last->value == run.value && last->x + last->length == run.x) {
            last->length += run.length;
        } else {
            context_.spend_cells(sizeof run / sizeof run.value, 1, layer_.place);
            group.runs.push_back(run);
        }
    }

    // The tile's geometry from its cell's corner.
    std::vector<PropertiedPart> parts_of(const TileUse& use, const GivenTile& given) {
        const Tile& tile = tile_of(use);
        const bool has_shapes = given.shape != nullptr || !tile.objects.empty();
        const bool is_solid = rules_.is_solid({layer_.name, layer_.path, layer_.class_name, layer_.place},
                                              {use.tileset->name, use.id, properties_of(use, given), {}, has_shapes});
        if (!has_shapes && !is_solid) return {};
        if (!has_shapes && !is_orthogonal()) return {{ring_part(cell_outline(map_.grid))}};
        const Vec2 image = image_size(use, context_);
        const Vec2 size = use.tileset->fit_to_cell ? map_.grid.cell : image;
        Transform transform = tile_transform(use, image, size, map_.grid);
        transform.origin.y += map_.grid.cell.y - size.y;
        if (!has_shapes) return {{mapped_box(image, transform)}};
        return collision_parts(*use.tileset, tile, given, image, transform);
    }

    Properties properties_of(const TileUse& use, const GivenTile& given) const {
        return overlaid(overlaid(layer_.properties, tile_of(use).properties), given.properties);
    }

    std::vector<Contribution> contribute(const TileUse& use) {
        const GivenTile& given = rules_.given(use.tileset->name, use.id);
        Properties of_tile = layer_.properties;
        if (!layer_.class_name.empty()) of_tile["class"] = quote_json(layer_.class_name);
        of_tile = overlaid(std::move(of_tile), tile_of(use).properties);
        spend_on(of_tile, layer_.place, context_);
        std::map<TileGroupKey, std::vector<Part>> by_key;
        for (PropertiedPart& part : parts_of(use, given)) {
            const Properties properties = overlaid(overlaid(of_tile, part.properties), given.properties);
            spend_on(part.part, layer_.place, context_);
            spend_on(properties, layer_.place, context_);
            Properties dividing = properties;
            std::erase_if(dividing, [&](const Properties::value_type& property) {
                return property.second == "false" || property.second == "\"\"" ||
                       rules_.is_marker(property.first, property.second);
            });
            const TileGroupKey key = tile_group_key(std::move(dividing), given.role);
            TileGroup& group = groups_[key];
            if (!std::exchange(group.started, true)) group.properties = properties;
            keep_common(group.properties, properties);
            if (given.role) group.role = given.role;
            by_key[key].push_back(std::move(part.part));
        }
        std::vector<Contribution> all;
        for (auto& [key, parts] : by_key) {
            TileGroup& group = groups_[key];
            Part part = joined(std::move(parts));
            const bool full = is_orthogonal() && fills_cell(part, map_.grid.cell);
            all.push_back({&group, full ? TileGrid::kFull
                                        : static_cast<std::uint32_t>(TileGrid::kFirstShaped + group.tiles.size())});
            if (!full) group.tiles.push_back({prototype_name(use), std::move(part)});
        }
        return all;
    }

    Part as_tilemap(std::span<const CellRun> runs, const std::vector<Part>& tiles) {
        const Bounds2 bounds = cell_bounds(runs);
        context_.spend_cells(static_cast<std::uint64_t>(bounds.size().x), static_cast<std::uint64_t>(bounds.size().y),
                             layer_.place);
        TileGrid grid{map_.grid.cell, static_cast<std::uint32_t>(bounds.size().x),
                      static_cast<std::uint32_t>(bounds.size().y)};
        grid.cells.resize(std::size_t{grid.width} * grid.height);
        std::unordered_map<std::uint32_t, std::uint32_t> values{{TileGrid::kFull, TileGrid::kFull}};
        for (const CellRun& run : runs) {
            const auto [entry, is_new] = values.try_emplace(run.value, TileGrid::kFirstShaped + grid.tiles.size());
            if (is_new) grid.tiles.push_back(tiles[run.value - TileGrid::kFirstShaped]);
            const std::int64_t start = (run.y - static_cast<std::int64_t>(bounds.min.y)) * grid.width + run.x -
                                       static_cast<std::int64_t>(bounds.min.x);
            std::fill_n(grid.cells.begin() + start, run.length, entry->second);
        }
        return {Tilemap{std::make_shared<const TileGrid>(std::move(grid))},
                {layer_.offset + scaled(bounds.min, map_.grid.cell)}};
    }

    // One tilemap, unless it would be huge and nearly empty, as when an infinite map has islands far apart.
    Part as_tilemaps(TileGroup& group) {
        constexpr double kAlwaysWhole = 1 << 20;
        constexpr double kCellsPerFilled = 64;
        constexpr int kBlockBits = 6;
        double filled = 0;
        for (const CellRun& run : group.runs) filled += run.length;
        const Vec2 extent = cell_bounds(group.runs).size();
        const bool whole = extent.x * extent.y <= std::max(kAlwaysWhole, filled * kCellsPerFilled);
        std::vector<Part> tiles;
        for (Prototype& tile : group.tiles) {
            tiles.push_back(whole ? std::move(tile.part)
                                  : Part{Instance{std::make_shared<const Prototype>(std::move(tile))}});
        }
        if (whole) return as_tilemap(group.runs, tiles);
        std::map<std::pair<std::int64_t, std::int64_t>, std::vector<CellRun>> blocks;
        for (const CellRun& run : group.runs) blocks[{run.y >> kBlockBits, run.x >> kBlockBits}].push_back(run);
        std::vector<Part> parts;
        parts.reserve(blocks.size());
        for (const auto& block : blocks) parts.push_back(as_tilemap(block.second, tiles));
        return joined(std::move(parts));
    }

    Part as_instances(TileGroup& group) {
        std::vector<std::shared_ptr<const Prototype>> prototypes;
        for (Prototype& tile : group.tiles) prototypes.push_back(std::make_shared<const Prototype>(std::move(tile)));
        for (const CellRun& run : group.runs) context_.spend_shapes(run.length, layer_.place);
        Compound cells;
        for (const CellRun& run : group.runs) {
            for (std::int64_t x = run.x; x < run.x + run.length; ++x) {
                cells.parts.push_back(
                    {Instance{prototypes[run.value - TileGrid::kFirstShaped]}, {cell_corner(map_.grid, x, run.y)}});
            }
        }
        return {std::move(cells), {layer_.offset}};
    }

    const Map& map_;
    const Layer& layer_;
    TileRules& rules_;
    ReadContext& context_;
    std::map<TileGroupKey, TileGroup> groups_;
    std::unordered_map<std::uint32_t, std::vector<Contribution>> contributions_;
};

}  // namespace

bool add_tile_layer(const Map& map, const Layer& layer, TileRules& rules, ReadContext& context, EditorScene& scene) {
    return TileLayerReader(map, layer, rules, context).add_to(scene);
}

}  // namespace collide::tiled
