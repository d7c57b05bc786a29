#include "readers/godot/tiles/tile_groups.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "readers/common/cell_runs.hpp"
#include "readers/common/mapped_parts.hpp"
#include "readers/godot/tiles/tile_set.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

// What sets a group apart. Its id shows all of it, so that the id does not change when another group appears.
Properties group_key(const Tile& tile, const TilePart& part) {
    Properties key = tile.data;
    std::erase_if(
        key, [](const auto& data) { return data.second == "false" || data.second == "0" || data.second == "\"\""; });
    if (part.physics_layer != 0) key["physics_layer"] = std::to_string(part.physics_layer);
    if (part.one_way) key["one_way"] = "true";
    if (part.one_way && normalized(*part.one_way) != Vec2{0, 1})
        append_vector(key["one_way_direction"], normalized(*part.one_way), append_measured);
    return key;
}

struct LikeParts {
    std::vector<Part> parts;
    TilePart first;  // without its geometry
};

std::map<Properties, LikeParts> like_parts(const Tile& tile, const SourceLocation& place, ReadContext& context) {
    std::map<Properties, LikeParts> groups;
    for (const TilePart& part : tile.parts) {
        spend_on(part.part, place, context);
        spend_on(tile.data, place, context);
        LikeParts& like = groups[group_key(tile, part)];
        if (like.parts.empty()) like.first = {{}, part.physics_layer, part.one_way, part.written};
        like.parts.push_back(part.part);
    }
    return groups;
}

// `base` has the id and traits of the node or the tile.
Collider group_collider(Collider base, const Properties& key, const TilePart& first, const TileSet& set) {
    base.id += group_suffixes({{}, key})[1];
    set.describe(first.physics_layer, base.traits);
    Properties data = key;
    data.erase("one_way");
    data.erase("one_way_direction");
    base.traits.properties = overlaid(std::move(data), base.traits.properties);
    base.one_way = first.one_way;
    return base;
}

void set_part(Collider& collider, Part part, std::size_t vertices) {
    collider.offset = to_transform(part.placement);
    collider.form = std::make_shared<const Form>(Form{std::move(part.geometry), {}, {}, vertices});
}

class LayerGroups {
public:
    LayerGroups(const CellLayer& layer, const TileSet& set, Loader& loader)
        : layer_(layer), set_(set), loader_(loader), place_(layer.data.location()) {}

    void add_to(std::vector<Collider>& colliders, const Collider& base) {
        const Vec2 origin = grid_origin(layer_.cells[0]);
        const auto lattice = std::make_shared<const CellLattice>(set_.lattice());
        const SquareGrid square{set_.cell_size(), origin, place_};
        const bool is_square = lattice->corners[1] - lattice->corners[0] == Vec2{square.cell.x, 0} &&
                               lattice->corners[2] - lattice->corners[0] == Vec2{0, square.cell.y};
        const bool is_grid = is_square && std::all_of(layer_.cells.begin(), layer_.cells.end(),
                                                      [&](const Cell& cell) { return grid_origin(cell) == origin; });
        sort_cells(is_grid, base.id);
        for (auto& [key, group] : groups_) {
            Collider& collider = colliders.emplace_back(group_collider(base, key, group.first, set_));
            Part part = is_grid ? tilemaps_of(group.runs, std::move(group.tiles), square, loader_.context())
                                : instances_of(group, lattice);
            const auto* compound = std::get_if<Compound>(&part.geometry);
            const std::size_t parts = compound != nullptr ? compound->parts.size() : 0;
            set_part(collider, std::move(part), parts * limits::kVerticesPerGeneratedShape);
        }
    }

private:
    struct Group {
        TilePart first;
        std::vector<Prototype> tiles;
        std::vector<CellRun> runs;
    };

    // What one tile, with its flips, adds to the groups; nothing if there is no such tile.
    using Values = std::optional<std::vector<std::pair<Group*, std::uint32_t>>>;

    Vec2 grid_origin(const Cell& cell) const {
        return set_.corner_of(cell) - Vec2{cell.x * set_.cell_size().x, cell.y * set_.cell_size().y};
    }

    Values values_of(const TileKey& tile_key, bool is_grid) {
        const std::optional<Tile> tile = set_.tile(tile_key);
        if (!tile) return std::nullopt;
        Values::value_type values;
        for (auto& [key, like] : like_parts(*tile, place_, loader_.context())) {
            Group& group = groups_.try_emplace(key, Group{like.first}).first->second;
            Part part = joined(std::move(like.parts));
            if (is_grid && fills_cell(part, set_.cell_size())) {
                values.emplace_back(&group, TileGrid::kFull);
                continue;
            }
            values.emplace_back(&group, TileGrid::kFirstShaped + group.tiles.size());
            group.tiles.push_back({fmt::format("{}{}{}{}", set_.name_of(tile_key), tile_key.transposed ? "d" : "",
                                               tile_key.flip_x ? "h" : "", tile_key.flip_y ? "v" : ""),
                                   std::move(part)});
        }
        return values;
    }

    void sort_cells(bool is_grid, const std::string& id) {
        std::map<TileKey, Values> known;
        std::vector<Cell> lost;
        for (const Cell& cell : layer_.cells) {
            const auto [entry, is_new] = known.try_emplace(cell.tile);
            Values& values = entry->second;
            if (is_new) values = values_of(cell.tile, is_grid);
            if (!values) {
                lost.push_back(cell);
                continue;
            }
            for (const auto& [group, value] : *values)
                add_run(group->runs, {cell.x, cell.y, 1, value}, place_, loader_.context());
        }
        if (lost.empty()) return;
        loader_.warn(place_, "bad-tile-id",
                     fmt::format("\"{}\" has {} whose tile is not in its tile set, and so no collision; the first is "
                                 "at column {}, row {}",
                                 id, counted(lost.size(), "cell"), lost[0].x, lost[0].y));
    }

    Part instances_of(Group& group, const std::shared_ptr<const CellLattice>& lattice) const {
        std::vector<Instance> instances;
        for (Prototype& tile : group.tiles) instances.push_back({std::make_shared<const Prototype>(std::move(tile))});
        Compound cells{{}, lattice};
        for (const CellRun& run : group.runs) {
            loader_.context().spend_cells(run.length, sizeof(Part) / sizeof run.value, place_);
            for (std::int64_t x = run.x; x < run.x + run.length; ++x) {
                const Cell cell{static_cast<std::int16_t>(x), static_cast<std::int16_t>(run.y)};
                cells.parts.push_back({instances[run.value - TileGrid::kFirstShaped], {set_.corner_of(cell)}});
            }
        }
        return {std::move(cells)};
    }

    const CellLayer& layer_;
    const TileSet& set_;
    Loader& loader_;
    SourceLocation place_;
    std::map<Properties, Group> groups_;
};

}  // namespace

std::vector<Collider> tile_layer_colliders(const Tree& tree, NodeIndex index, Loader& loader) {
    const Node& node = tree.nodes[index];
    const std::string path = tree.path(index);
    const std::vector<CellLayer> layers = read_cell_layers(node, loader.context());
    if (layers.empty()) return {};
    const Resource resource = loader.resource(node.fields["tile_set"], "TileSet");
    if (resource.is_unseen()) {
        loader.warn_unseen(
            node.fields["tile_set"].location(), path,
            fmt::format("has the tile set {}, which is not a text file, so its tiles are left out", resource.path));
        return {};
    }
    // Godot 3 can give the tiles to the body above.
    const bool for_parent = node.fields["collision_use_parent"].flag(false);
    if (!resource.is_readable() || (for_parent && (index == 0 || !tree.nodes[node.parent].has_shapes()))) {
        loader.note(node.location(), "inert-shape",
                    fmt::format("node \"{}\" has {}, so it collides with nothing", path,
                                resource.is_readable() ? "collision_use_parent and no body above it"
                                                       : "cells and no tile set"));
        return {};
    }
    const std::unique_ptr<TileSet> set = read_tile_set(resource, path, node.fields, loader);
    std::vector<Collider> colliders;
    for (const CellLayer& layer : layers) {
        Collider base{layer.name.empty() ? path : path + '/' + layer.name, index, layer.data.location(),
                      body_traits(tree, for_parent ? node.parent : index, loader)};
        base.switches = {layer.enabled_name, "collision_enabled"};
        LayerGroups(layer, *set, loader).add_to(colliders, base);
    }
    return colliders;
}

std::vector<Collider> tile_set_colliders(const Resource& resource, Loader& loader) {
    const std::unique_ptr<TileSet> set = read_tile_set(resource, resource.path, {}, loader);
    std::vector<Collider> colliders;
    for (const TileKey& tile_key : set->solid_tiles()) {
        for (auto& [key, like] :
             like_parts(set->tile(tile_key).value_or(Tile{}), resource.location(), loader.context())) {
            Collider base{set->name_of(tile_key), kNoNode, like.first.written.location()};
            base.space = base.id;
            set_part(colliders.emplace_back(group_collider(std::move(base), key, like.first, *set)),
                     joined(std::move(like.parts)), 0);
        }
    }
    return colliders;
}

}  // namespace collide::godot
