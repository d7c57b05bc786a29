#include "readers/tiled/tile_layer.hpp"

#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "readers/common/cell_runs.hpp"
#include "readers/tiled/placing.hpp"
#include "readers/tiled/property_types.hpp"

namespace collide::tiled {
namespace {

struct TileGroup {
    Properties properties;  // those that all its tiles have
    TileGroupKey name;      // what its id is made from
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

// An id does not change with the defaults of a class or the names in an enum.
Properties without_implied(const Properties& properties, const Tile& tile) {
    Properties written = tile.properties;
    Properties implied = tile.defaults;
    for (const Object& object : tile.objects) {
        written.insert(object.properties.begin(), object.properties.end());
        implied.insert(object.defaults.begin(), object.defaults.end());
    }
    Properties kept;
    for (const auto& [name, value] : properties) {
        if (!is_enum_name(name, properties) && (written.contains(name) || !implied.contains(name))) kept[name] = value;
    }
    return kept;
}

std::string prototype_name(const TileUse& use) {
    const auto mark = [&](std::uint32_t bit, const char* letter) { return (use.flips & bit) != 0 ? letter : ""; };
    return fmt::format("{}/{}{}{}{}{}", use.tileset->name, use.id, mark(kFlipDiagonal, "d"), mark(kFlipHorizontal, "h"),
                       mark(kFlipVertical, "v"), mark(kTurn120, "r"));
}

class TileLayerReader {
public:
    TileLayerReader(const Map& map, const Layer& layer, TileRules& rules, TileImages& images, ReadContext& context)
        : map_(map), layer_(layer), rules_(rules), images_(images), context_(context) {}

    bool add_to(EditorScene& scene, std::optional<Diagnostic>& lone_stray) {
        for (const Chunk& chunk : layer_.chunks) sort_cells(chunk);
        if (stray_ && !groups_.empty()) throw Error(*stray_);
        if (!lone_stray && !has_tiles_ && !rules_.has_solid_rules()) lone_stray = stray_;
        if (stray_) scene.tolerate(*stray_);
        // In the order of their ids.
        std::vector<TileGroup*> groups;
        for (auto& group : groups_) groups.push_back(&group.second);
        std::stable_sort(groups.begin(), groups.end(),
                         [](const TileGroup* a, const TileGroup* b) { return a->name < b->name; });
        std::vector<TileGroupKey> keys;
        keys.reserve(groups.size());
        for (const TileGroup* group : groups) keys.push_back(group->name);
        const std::vector<std::string> suffixes = tile_group_suffixes(keys);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            TileGroup& group = *groups[i];
            const SquareGrid square{map_.grid.cell, layer_.offset, layer_.place};
            Part part = is_orthogonal() ? tilemaps_of(group.runs, std::move(group.tiles), square, context_)
                                        : as_instances(group);
            scene.add({layer_.path + suffixes[i], layer_.name, {}, layer_.place, group.role}, std::move(part),
                      group.properties);
        }
        return !keys.empty();
    }

private:
    TileLayerName name() const { return {layer_.name, layer_.path, layer_.class_name, layer_.place}; }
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
            if (is_new) known->second = look_up(find_tile(map_.tilesets, id), chunk, x, y);
            for (const auto& [group, value] : known->second)
                add_run(group->runs, {x, y, static_cast<std::uint32_t>(end - begin), value}, layer_.place, context_);
        }
    }

    std::vector<Contribution> look_up(const TileUse& use, const Chunk& chunk, std::int64_t x, std::int64_t y) {
        const Tile& tile = tile_of(use);
        if (images_.has_tile(use)) {
            has_tiles_ = true;
            return contribute(use);
        }
        const Diagnostic fault =
            missing_tile(use, chunk.place, fmt::format(" at column {}, row {} of \"{}\"", x, y, layer_.path));
        const std::string tileset = use.tileset ? use.tileset->name : "";
        const GivenTile& given = rules_.given(tileset, use.id);
        if (given.shape != nullptr || rules_.is_solid(name(), {tileset, use.id, properties_of(tile, given)}))
            throw Error(fault);
        if (!stray_) stray_ = fault;
        return {};
    }

    // The tile's geometry from its cell's corner.
    std::vector<PropertiedPart> parts_of(const TileUse& use, const GivenTile& given) {
        const Tile& tile = tile_of(use);
        const bool has_shapes = given.shape != nullptr || !tile.objects.empty();
        const bool is_solid =
            rules_.is_solid(name(), {use.tileset->name, use.id, properties_of(tile, given), {}, has_shapes});
        if (!has_shapes && !is_solid) return {};
        if (!has_shapes && !is_orthogonal()) return {{ring_part(cell_outline(map_.grid))}};
        const Vec2 image = images_.size(use);
        const Vec2 size = use.tileset->fit_to_cell ? map_.grid.cell : image;
        Transform transform = tile_transform(use, image, size, map_.grid);
        transform.origin.y += map_.grid.cell.y - size.y;
        if (!has_shapes) return {{mapped_box(image, transform)}};
        return collision_parts(*use.tileset, tile, given, image, transform);
    }

    Properties properties_of(const Tile& tile, const GivenTile& given) const {
        return overlaid(overlaid(overlaid(layer_.properties, tile.defaults), tile.properties), given.properties);
    }

    std::vector<Contribution> contribute(const TileUse& use) {
        const GivenTile& given = rules_.given(use.tileset->name, use.id);
        Properties of_tile = layer_.properties;
        if (!layer_.class_name.empty()) of_tile["class"] = quote_json(layer_.class_name);
        const Tile& tile = tile_of(use);
        of_tile = overlaid(overlaid(std::move(of_tile), tile.defaults), tile.properties);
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
            if (!std::exchange(group.started, true)) {
                group.properties = properties;
                group.name = {without_implied(key.properties, tile), key.role};
            }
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

    Part as_instances(TileGroup& group) {
        std::vector<std::shared_ptr<const Prototype>> prototypes;
        for (Prototype& tile : group.tiles) prototypes.push_back(std::make_shared<const Prototype>(std::move(tile)));
        for (const CellRun& run : group.runs) context_.spend_shapes(run.length, layer_.place);
        const auto corner_of = [&](int column, int row) { return cell_corner(map_.grid, column, row); };
        Compound cells{{}, std::make_shared<const CellLattice>(lattice_of(cell_outline(map_.grid), corner_of))};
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
    TileImages& images_;
    ReadContext& context_;
    bool has_tiles_ = false;
    std::optional<Diagnostic> stray_;  // the first tile that no tileset has
    std::map<TileGroupKey, TileGroup> groups_;
    std::unordered_map<std::uint32_t, std::vector<Contribution>> contributions_;
};

}  // namespace

bool add_tile_layer(const Map& map, const Layer& layer, TileRules& rules, TileImages& images, ReadContext& context,
                    EditorScene& scene, std::optional<Diagnostic>& lone_stray) {
    return TileLayerReader(map, layer, rules, images, context).add_to(scene, lone_stray);
}

}  // namespace collide::tiled
