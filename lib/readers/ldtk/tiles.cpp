#include "readers/ldtk/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "readers/common/mapped_parts.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// A tile as it lies in a cell.
struct LaidTile {
    std::uint32_t id = 0;
    std::int64_t flips = 0;  // bit 0 mirrors x, bit 1 mirrors y
    std::int64_t x = 0;      // from the cell's corner
    std::int64_t y = 0;

    friend auto operator<=>(const LaidTile&, const LaidTile&) = default;
};

struct LdtkTileGroup {
    Properties properties;
    std::optional<Role> role;
    std::map<std::pair<std::int64_t, std::int64_t>, std::set<LaidTile>> cells;  // by column and row
};

LdtkTiles::Tileset read_ldtk_tileset(const JsonValue& definition) {
    const auto length = [&](std::string_view key) {
        return definition[key].exists() ? ldtk_number(definition[key]) : 0;
    };
    LdtkTiles::Tileset tileset{definition["identifier"].text(), ldtk_number(definition["tileGridSize"], 1),
                               length("padding"), length("spacing")};
    const std::int64_t step = tileset.size + tileset.spacing;
    tileset.columns =
        definition["__cWid"].exists() ? length("__cWid") : (length("pxWid") - 2 * tileset.padding + step - 1) / step;
    definition["enumTags"].each_item([&](const JsonValue& tag) {
        tag["tileIds"].each_item([&](const JsonValue& id) {
            if (id.exists())
                tileset.tags[static_cast<std::uint32_t>(ldtk_number(id))].push_back(tag["enumValueId"].text());
        });
    });
    return tileset;
}

// Early files call it `tileId` or have only the place in the image, and the editor itself sometimes writes null.
std::uint32_t read_tile_id(const JsonValue& tile, const LdtkTiles::Tileset& tileset) {
    const JsonValue id = tile[tile["tileId"].exists() ? "tileId" : "t"];
    const std::vector<JsonValue> source = id.exists() ? std::vector<JsonValue>() : tile["src"].items();
    if (source.size() != 2 || tileset.columns <= 0) return static_cast<std::uint32_t>(ldtk_number(id));
    const auto index = [&](const JsonValue& pixel) {
        return (ldtk_number(pixel, tileset.padding) - tileset.padding) / (tileset.size + tileset.spacing);
    };
    return static_cast<std::uint32_t>(
        std::min(index(source[1]) * tileset.columns + index(source[0]), kLargestLdtkNumber));
}

class LdtkTileLayer {
public:
    // `pivot` aligns a tile that is not the size of a cell, as shares of both.
    LdtkTileLayer(TileLayerName name, const LdtkTiles::Tileset& tileset, double cell, Vec2 pivot, TileRules& rules,
                  ReadContext& context)
        : name_(std::move(name)), tileset_(tileset), cell_(cell), pivot_(pivot), rules_(rules), context_(context) {}

    void add(const JsonValue& tile) {
        const std::uint32_t id = read_tile_id(tile, tileset_);
        const auto [known, is_new] = group_of_.try_emplace(id);
        if (is_new) known->second = find_group(id);
        if (known->second == nullptr) return;
        const Vec2 place = ldtk_position(tile);
        const Vec2 cell{std::floor(place.x / cell_), std::floor(place.y / cell_)};
        const auto whole = [](double value) { return static_cast<std::int64_t>(std::round(value)); };
        const Vec2 within = place - cell * cell_;
        const JsonValue flips = tile[tile["flips"].exists() ? "flips" : "f"];
        known->second->cells[{whole(cell.x), whole(cell.y)}].insert(
            {id, flips.exists() ? flips.integer(0, 3) : 0, whole(within.x), whole(within.y)});
    }

    bool add_to(EditorScene& scene, const std::string& id, const std::string& layer, const LevelFrame& frame) {
        std::vector<TileGroupKey> keys;
        for (const auto& group : groups_) keys.push_back(group.first);
        const std::vector<std::string> suffixes = tile_group_suffixes(keys);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const LdtkTileGroup& group = groups_[keys[i]];
            scene.add({id + suffixes[i], layer, frame.space, name_.place, group.role}, as_tilemap(group, frame.origin),
                      group.properties);
        }
        return !keys.empty();
    }

private:
    // Null for a tile that gives no shape.
    LdtkTileGroup* find_group(std::uint32_t id) {
        const GivenTile& given = rules_.given(tileset_.name, id);
        TileFacts facts{tileset_.name, id, given.properties, {}, given.shape != nullptr};
        if (const auto tagged = tileset_.tags.find(id); tagged != tileset_.tags.end()) facts.tags = tagged->second;
        if (!rules_.is_solid(name_, facts) && !facts.has_shapes) return nullptr;
        Properties dividing = given.properties;
        std::string tags;
        for (const std::string& tag : facts.tags) {
            dividing.emplace(tag, "true");
            tags.append(tags.empty() ? "[" : ",").append(quote_json(tag));
        }
        spend_on(dividing, name_.place, context_);
        TileGroupKey key = tile_group_key(given.properties, given.role);
        key.properties = std::move(dividing);
        LdtkTileGroup& group = groups_[key];
        group.properties = given.properties;
        if (!tags.empty()) group.properties.emplace("tags", tags + ']');
        if (given.role) group.role = given.role;
        return &group;
    }

    Part part_of(const LaidTile& tile) {
        const double size = tileset_.size == 0 ? cell_ : static_cast<double>(tileset_.size);
        const Vec2 flipped{(tile.flips & 1) != 0 ? 1.0 : 0.0, (tile.flips & 2) != 0 ? 1.0 : 0.0};
        const Vec2 corner{static_cast<double>(tile.x), static_cast<double>(tile.y)};
        const Transform transform = translation_by(corner + flipped * cell_) * scaling_by(Vec2{1, 1} - flipped * 2) *
                                    translation_by(pivot_ * (cell_ - size));
        const Part* shape = rules_.given(tileset_.name, tile.id).shape;
        Part part = shape != nullptr ? mapped_with_tile(*shape, transform) : mapped_box(Vec2::all(size), transform);
        spend_on(part, name_.place, context_);
        return part;
    }

    Part as_tilemap(const LdtkTileGroup& group, Vec2 origin) {
        const auto place_of = [](const auto& cell) {
            return Vec2{static_cast<double>(cell.first.first), static_cast<double>(cell.first.second)};
        };
        Bounds2 bounds;
        for (const auto& cell : group.cells) bounds.add(place_of(cell));
        const Vec2 size = bounds.size() + Vec2{1, 1};
        context_.spend_cells(static_cast<std::uint64_t>(size.x), static_cast<std::uint64_t>(size.y), name_.place);
        TileGrid grid{Vec2::all(cell_), static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
        grid.first_cell = bounds.min;
        grid.cells.resize(std::size_t{grid.width} * grid.height);
        std::map<std::set<LaidTile>, std::uint32_t> values;
        for (const auto& cell : group.cells) {
            const auto [value, is_new] = values.try_emplace(cell.second);
            if (is_new) value->second = add_stack(cell.second, grid);
            const Vec2 at = place_of(cell) - bounds.min;
            grid.cells[static_cast<std::size_t>(at.y * size.x + at.x)] = value->second;
        }
        return {Tilemap{std::make_shared<const TileGrid>(std::move(grid))}, {origin + bounds.min * cell_}};
    }

    // The value of a cell that holds `stack`.
    std::uint32_t add_stack(const std::set<LaidTile>& stack, TileGrid& grid) {
        std::vector<Part> parts;
        parts.reserve(stack.size());
        for (const LaidTile& tile : stack) parts.push_back(part_of(tile));
        const auto is_full = [&](const Part& part) { return fills_cell(part, grid.tile_size); };
        if (std::all_of(parts.begin(), parts.end(), is_full)) return TileGrid::kFull;
        grid.tiles.push_back(joined(std::move(parts)));
        return static_cast<std::uint32_t>(TileGrid::kFirstShaped + grid.tiles.size() - 1);
    }

    TileLayerName name_;
    const LdtkTiles::Tileset& tileset_;
    double cell_;
    Vec2 pivot_;
    TileRules& rules_;
    ReadContext& context_;
    std::map<TileGroupKey, LdtkTileGroup> groups_;
    std::map<std::uint32_t, LdtkTileGroup*> group_of_;
};

}  // namespace

void LdtkTiles::read_definitions(const JsonValue& definitions) {
    definitions["layers"].each_item(
        [&](const JsonValue& one) { layer_definitions_.emplace(ldtk_uid(one["uid"]), one); });
    definitions["tilesets"].each_item(
        [&](const JsonValue& one) { tileset_definitions_.emplace(ldtk_uid(one["uid"]), one); });
}

const LdtkTiles::Tileset& LdtkTiles::tileset_of(const JsonValue& layer) {
    std::int64_t uid = ldtk_uid(layer["__tilesetDefUid"]);
    // Early files name it only in the layer's definition.
    if (const auto found = layer_definitions_.find(ldtk_uid(layer["layerDefUid"]));
        uid < 0 && found != layer_definitions_.end())
        uid = std::max(ldtk_uid(found->second["tilesetDefUid"]), ldtk_uid(found->second["autoTilesetDefUid"]));
    if (!tilesets_.contains(uid)) {
        const auto found = tileset_definitions_.find(uid);
        tilesets_.emplace(uid, found == tileset_definitions_.end() ? Tileset() : read_ldtk_tileset(found->second));
    }
    return tilesets_.at(uid);
}

bool LdtkTiles::add_layer(const JsonValue& layer, const LevelFrame& frame, EditorScene& scene) {
    const std::string name = layer["__identifier"].text();
    // An IntGrid's cells are its solids, so naming the layer does not add its art to them.
    const bool on_int_grid = equal_ignoring_case(layer["__type"].text(), "IntGrid");
    const TileLayerName label{name, name, {}, location_of(layer), on_int_grid};
    if (on_int_grid) rules_.accept_layer(label);
    const bool placed = layer["gridTiles"].is_list() && !layer["gridTiles"].items().empty();
    const JsonValue tiles = layer[placed ? "gridTiles" : "autoLayerTiles"];
    if (!rules_.may_apply_to(label)) {
        if (!on_int_grid && tiles.is_list() && !tiles.items().empty()) rules_.offer(label, {});
        return false;
    }
    if (tiles.items().empty()) return false;
    // An auto-layer's positions have the pivot in them already.
    Vec2 pivot;
    if (const auto found = layer_definitions_.find(ldtk_uid(layer["layerDefUid"]));
        placed && found != layer_definitions_.end())
        pivot = {found->second["tilePivotX"].number_or(0), found->second["tilePivotY"].number_or(0)};
    LdtkTileLayer reader(label, tileset_of(layer), static_cast<double>(ldtk_number(layer["__gridSize"], 1)), pivot,
                         rules_, context_);
    tiles.each_item([&](const JsonValue& tile) { reader.add(tile); });
    return reader.add_to(scene, frame.name + '/' + name + (on_int_grid ? "/tiles" : ""), name, shifted(frame, layer));
}

}  // namespace collide
