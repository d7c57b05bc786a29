#include "readers/tiled/loader.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/paths.hpp"

namespace collide::tiled {
namespace {

constexpr std::int64_t kLargestInt = 0x7FFFFFFF;

Vec2 read_pair(const Node& node, const char* x, const char* y, Vec2 fallback = {}) {
    return {node.number(x, fallback.x), node.number(y, fallback.y)};
}

Vec2 read_whole_size(const Node& node, const char* width, const char* height, std::int64_t least,
                     std::optional<std::int64_t> fallback) {
    return {static_cast<double>(node.integer(width, least, kLargestInt, fallback)),
            static_cast<double>(node.integer(height, least, kLargestInt, fallback))};
}

// Version 1.9 alone called it `class`.
std::string read_class(const Node& node, std::string_view fallback = {}) {
    std::string name = node.text("type");
    if (name.empty()) name = node.text("class");
    return name.empty() ? std::string(fallback) : name;
}

Grid read_grid(const Node& map) {
    Grid grid;
    grid.orientation = static_cast<Orientation>(
        map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    grid.cell = read_whole_size(map, "tilewidth", "tileheight", 1, std::nullopt);
    if (grid.orientation == Orientation::isometric) grid.rows = map.number("height", std::nullopt);
    grid.stagger_x = map.choice("staggeraxis", {"y", "x"}) == 1;
    grid.stagger_even = map.choice("staggerindex", {"odd", "even"}) == 1;
    if (grid.orientation == Orientation::hexagonal) {
        const auto across = static_cast<std::int64_t>(grid.stagger_x ? grid.cell.x : grid.cell.y);
        grid.hex_side = static_cast<double>(map.integer("hexsidelength", 0, 2 * across, 0));
    }
    if (grid.orientation == Orientation::oblique) grid.skew = read_pair(map, "skewx", "skewy");
    return grid;
}

std::optional<Vec2> read_alignment(const Node& tileset) {
    const std::size_t choice =
        tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                           "bottomleft", "bottom", "bottomright"});
    if (choice == 0) return std::nullopt;
    const std::size_t row = (choice - 1) / 3;
    return Vec2{static_cast<double>((choice - 1) % 3) / 2, static_cast<double>(row) / 2};
}

// An instance of a template that has no mark keeps the template's kind.
void read_object_kind(const Node& node, Object& object) {
    using Kind = Object::Kind;
    constexpr std::array<std::pair<const char*, Kind>, 6> kMarks = {{{"ellipse", Kind::ellipse},
                                                                     {"capsule", Kind::capsule},
                                                                     {"point", Kind::point},
                                                                     {"polygon", Kind::polygon},
                                                                     {"polyline", Kind::polyline},
                                                                     {"text", Kind::text}}};
    for (const auto& [mark, kind] : kMarks) {
        if (!node.marked(mark)) continue;
        object.kind = kind;
        object.outline_from.clear();
        if (kind != Kind::polygon && kind != Kind::polyline) continue;
        object.points = node.points(mark);
    }
}

std::optional<Image> read_image_entry(const Node& node) {
    if (!node.is_xml()) {
        if (node.text("image").empty()) return std::nullopt;
        return Image{node.text("image"), {node.hint("imagewidth"), node.hint("imageheight")}, node.place("image")};
    }
    const std::optional<Node> image = node.child("image");
    if (!image) return std::nullopt;
    return Image{
        image->text("source", "embedded image"), {image->hint("width"), image->hint("height")}, node.place("image")};
}

// As a polygon is left when its last point is deleted.
bool lacks_points(const Object& object) {
    return !object.fault && object.points.empty() &&
           (object.kind == Object::Kind::polygon || object.kind == Object::Kind::polyline);
}

void expect_kind(const Node& root, std::string_view kind) {
    if (root.kind() == kind || root.kind().empty()) return;
    root.place().fail("bad-value", fmt::format("expected a Tiled {}, not a {}", kind, excerpt(root.kind())));
}

}  // namespace

TileUse find_tile(const Tilesets& tilesets, std::uint32_t global_id) {
    const std::uint32_t id = global_id & ~kFlipBits;
    auto owner = tilesets.upper_bound(id);
    if (owner == tilesets.begin()) return {.global_id = id};
    --owner;
    return {owner->second, id - owner->first, global_id & kFlipBits, id};
}

const Tile& tile_of(const TileUse& use) {
    static const Tile plain;
    if (!use.tileset) return plain;
    if (use.tileset->fault) throw Error(*use.tileset->fault);
    const auto found = use.tileset->tiles.find(use.id);
    if (found == use.tileset->tiles.end()) return plain;
    if (found->second.fault) throw Error(*found->second.fault);
    return found->second;
}

Map Loader::read_map(const Node& node, const std::string& folder) {
    expect_kind(node, "map");
    Map map{read_grid(node), read_tilesets(node.children("tileset", "tilesets"), folder)};
    map.size = {node.hint("width"), node.hint("height")};
    map.infinite = infinite_ = node.choice("infinite", {"0", "1", "false", "true"}) % 2 == 1;
    read_layers(node, {}, 0, folder, map);
    return map;
}

Tilesets Loader::read_tilesets(const std::vector<Node>& nodes, const std::string& folder) {
    Tilesets all;
    for (const Node& node : nodes) {
        std::shared_ptr<const Tileset>& entry =
            all[static_cast<std::uint32_t>(node.integer("firstgid", 1, kAnyTileCount, std::nullopt))];
        // Tiled gives a tileset that has no tiles, or none that it could load, the same first id as the next one.
        if (entry && !entry->fault && (entry->count != 0 || !entry->tiles.empty()) && entry->count != kAnyTileCount)
            node.place("firstgid").fail("bad-value", "another tileset starts at this id");
        if (const std::optional<Diagnostic> fault = fault_of([&] { entry = load_tileset(node, folder); }))
            entry = std::make_shared<const Tileset>(Tileset{.fault = fault});
        if (entry->fault) faults_.push_back(*entry->fault);
    }
    return all;
}

std::shared_ptr<const Tileset> Loader::load_tileset(const Node& node, const std::string& folder) {
    const std::string reference = node.text("source");
    if (reference.empty()) return read_tileset(node, folder);
    // Built into the editor, for automapping rules; its tiles have no shapes.
    if (reference.starts_with(":/") || reference.starts_with("qrc:"))
        return std::make_shared<const Tileset>(
            Tileset{.name = reference, .tile_size = {32, 32}, .count = kAnyTileCount});
    const std::string path = context_.find_file(folder, reference, node.place("source"));
    std::shared_ptr<const Tileset>& loaded = tilesets_[canonical_path(path)];
    if (loaded) return loaded;
    const std::optional<Diagnostic> fault = fault_of([&] {
        const Document document(path);
        expect_kind(document.root(), "tileset");
        loaded = read_tileset(document.root(), folder_of(path));
    });
    if (fault) loaded = std::make_shared<const Tileset>(Tileset{.fault = fault});
    return loaded;
}

std::shared_ptr<const Tileset> Loader::read_tileset(const Node& node, const std::string& folder) {
    Tileset tileset{.name = node.text("name"), .folder = folder, .place = node.place()};
    tileset.sheet = read_image_entry(node);
    tileset.margin = node.hint("margin");
    tileset.spacing = node.hint("spacing");
    const bool is_sheet = tileset.sheet.has_value();
    tileset.tile_size = is_sheet ? read_whole_size(node, "tilewidth", "tileheight", 1, std::nullopt)
                                 : read_whole_size(node, "tilewidth", "tileheight", 0, 0);
    if (const std::optional<Node> offset = node.child("tileoffset")) tileset.offset = read_pair(*offset, "x", "y");
    if (const std::optional<Node> grid = node.child("grid");
        grid && grid->choice("orientation", {"orthogonal", "isometric"}) == 1) {
        tileset.grid = {Orientation::isometric, read_whole_size(*grid, "width", "height", 1, std::nullopt)};
    }
    tileset.alignment = read_alignment(node);
    tileset.fit_to_cell = node.choice("tilerendersize", {"tile", "grid"}) == 1;
    tileset.keep_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    bool has_images = false;
    node.each_tile([&](std::uint32_t id, const Node& entry, Properties properties) {
        Tile tile;
        tile.fault = fault_of([&] { tile = read_tile(entry, folder, std::move(properties)); });
        if (tile.fault) faults_.push_back(*tile.fault);
        has_images |= tile.image.has_value();
        if (!tileset.tiles.emplace(id, std::move(tile)).second)
            entry.place("id").fail("duplicate-id", "the tileset has this tile twice");
    });
    // A collection has gaps, so its count says nothing about which ids are valid. A sheet whose image was missing when
    // it was saved has a count of 0.
    const auto count = static_cast<std::uint32_t>(
        node.has("tilecount") ? std::min<double>(node.hint("tilecount"), kAnyTileCount) : kAnyTileCount);
    tileset.count = is_sheet ? (count == 0 ? kAnyTileCount : count) : has_images ? 0 : count;
    return std::make_shared<const Tileset>(std::move(tileset));
}

Properties Loader::completed(Properties properties, const Node& node) {
    for (const auto& [name, type] : node.property_types()) types_.set(properties, name, type, properties[name]);
    return properties;
}

Tile Loader::read_tile(const Node& node, const std::string& folder, Properties properties) {
    Tile tile{read_image_entry(node), read_whole_size(node, "width", "height", 0, 0), read_class(node),
              completed(std::move(properties), node)};
    tile.place = node.place();
    tile.defaults = types_.defaults(tile.class_name, "tile", tile.place);
    if (!tile.class_name.empty()) tile.properties["class"] = quote_json(tile.class_name);
    if (const std::optional<Node> group = node.child("objectgroup")) {
        const Properties shared = completed(group->properties(), *group);
        for (const Node& entry : group->children("object", "objects")) {
            Object object = read_object(entry, folder, nullptr);
            if (object.fault) throw Error(*object.fault);
            if (lacks_points(object)) continue;
            spend_on(shared, object.place, context_);
            object.properties = overlaid(shared, object.properties);
            tile.objects.push_back(std::move(object));
        }
    }
    return tile;
}

void Loader::read_layers(const Node& parent, const Layer& group, std::size_t depth, const std::string& folder,
                         Map& map) {
    if (depth > limits::kShapeNesting) {
        parent.place().fail("limit-exceeded",
                            fmt::format("groups are nested more than {} deep", limits::kShapeNesting));
    }
    for (const Node& node : parent.layers()) {
        Layer layer{.name = node.text("name"), .class_name = node.text("class"), .place = node.place()};
        if (layer.name.empty()) layer.name = "unnamed";
        layer.path = group.path.empty() ? layer.name : group.path + '/' + layer.name;
        const std::string kind = node.kind();
        if (kind == "imagelayer") continue;
        if (kind != "group" && kind != "tilelayer" && kind != "objectgroup") {
            context_.warn(layer.place, "unsupported",
                          fmt::format("\"{}\" is not a kind of layer that is known; it is left out", excerpt(kind)));
            continue;
        }
        spend_on(overlaid(group.properties, {{"", layer.path}}), layer.place, context_);
        layer.holds_tiles = kind == "tilelayer";
        const auto read = [&] {
            layer.offset = group.offset + read_pair(node, "offsetx", "offsety");
            layer.properties =
                overlaid(overlaid(group.properties, types_.defaults(layer.class_name, "layer", layer.place)),
                         completed(node.properties(), node));
            if (kind != "group") read_content(node, folder, map, layer);
        };
        layer.fault = group.fault ? group.fault : fault_of(read);
        if (kind == "group") {
            read_layers(node, layer, depth + 1, folder, map);
        } else {
            map.layers.push_back(std::move(layer));
        }
    }
}

void Loader::read_content(const Node& node, const std::string& folder, const Map& map, Layer& layer) {
    if (layer.holds_tiles) {
        layer.chunks = read_chunks(node);
        return;
    }
    std::size_t index = 0;
    for (const Node& entry : node.children("object", "objects")) {
        Object object = read_object(entry, folder, &map.tilesets);
        if (object.id.empty()) object.id = fmt::format("#{}", index);
        ++index;
        if (!lacks_points(object)) layer.objects.push_back(std::move(object));
    }
}

std::vector<Chunk> Loader::read_chunks(const Node& layer) {
    const std::optional<Node> data = layer.is_xml() ? layer.child("data") : layer;
    const std::vector<Node> parts = data ? data->children("chunk", "chunks") : std::vector<Node>();
    if (!data || (parts.empty() && data->lacks_tiles())) {
        // Tiled refuses this too.
        if (!infinite_ && !layer.is_xml() && !layer.has("data"))
            layer.place("data").fail("missing-field", "it is missing; expected the layer's tiles");
        if (!infinite_)
            context_.warn(layer.place("data"), "empty-shape", "the layer holds no tile data, so it is empty");
        return {};
    }
    const auto cell_of = [](const Node& node, const char* axis) {
        return node.integer(axis, -kLargestInt, kLargestInt, 0);
    };
    const auto read_chunk = [&](const Node& extent, const Node& content) {
        Chunk chunk{cell_of(extent, "x"), cell_of(extent, "y")};
        const Vec2 size = read_whole_size(extent, "width", "height", 0, std::nullopt);
        chunk.width = static_cast<std::uint32_t>(size.x);
        chunk.place = content.place();
        context_.spend_cells(chunk.width, static_cast<std::uint64_t>(size.y), extent.place());
        chunk.ids = content.tile_ids(*data, chunk.width * static_cast<std::size_t>(size.y));
        return chunk;
    };
    std::vector<Chunk> chunks;
    for (const Node& node : parts) {
        if (node.lacks_tiles()) {
            context_.warn(node.place("data"), "empty-shape", "the chunk holds no tile data, so it is empty");
        } else {
            chunks.push_back(read_chunk(node, node));
        }
    }
    if (parts.empty()) chunks.push_back(read_chunk(layer, *data));
    return chunks;
}

Object Loader::read_object(const Node& node, const std::string& folder, const Tilesets* tilesets) {
    Object object;
    const SourceLocation place = node.place();
    if (node.has("template")) {
        object = load_template(node, folder, tilesets == nullptr);
        spend_on(object.properties, place, context_);
        spend_on(Part{Polyline{object.points}}, place, context_);
    }
    object.place = place;
    object.id = node.has("id") ? std::to_string(node.integer("id", 0, kLargestInt, 0)) : "";
    if (const std::string name = node.text("name"); !name.empty()) object.name = name;
    object.class_name = read_class(node, object.class_name);
    object.properties = overlaid(std::move(object.properties), completed(node.properties(), node));
    if (!object.fault) object.fault = fault_of([&] { read_geometry(node, object); });
    const auto global_id = static_cast<std::uint32_t>(node.integer("gid", 0, 0xFFFFFFFF, 0));
    if (tilesets == nullptr && (global_id != 0 || object.tile.global_id != 0)) {
        place.fail("unsupported", "a tile's collision shape cannot itself be a tile");
    }
    if (global_id != 0) object.tile = find_tile(*tilesets, global_id);
    const Tile& tile = tile_of(object.tile);
    object.defaults = types_.defaults(object.class_name.empty() ? tile.class_name : object.class_name, "object", place);
    if (object.class_name.empty() && object.defaults.empty())
        object.defaults = types_.defaults(tile.class_name, "tile", place);
    return object;
}

void Loader::read_geometry(const Node& node, Object& object) {
    read_object_kind(node, object);
    if (lacks_points(object)) context_.warn(node.place(), "empty-shape", "the object has no points, so it is left out");
    object.position = read_pair(node, "x", "y");
    // Tiled takes an instance's size only if it has both a width and a height.
    const Vec2 size = read_pair(node, "width", "height");
    if (!node.has("template") || (size.x > 0 && size.y > 0)) object.size = size;
    object.rotation = node.number("rotation", object.rotation);
}

const Object& Loader::load_template(const Node& instance, const std::string& folder, bool in_tile) {
    const std::string reference = instance.text("template");
    const std::string key = fmt::format("{}\n{}\n{}", folder, reference, in_tile);
    if (const auto known = templates_.find(key); known != templates_.end()) return known->second;
    if (const auto known = bad_templates_.find(key); known != bad_templates_.end()) throw Error(known->second);
    const std::string path = context_.find_file(folder, reference, instance.place("template"));
    const std::optional<Diagnostic> fault = fault_of([&] {
        const Document document(path);
        expect_kind(document.root(), "template");
        Object object = read_template(document.root(), folder_of(path), in_tile);
        if (!object.points.empty()) object.outline_from = path;
        templates_.emplace(key, std::move(object));
    });
    if (fault) throw Error(bad_templates_[key] = *fault);
    return templates_.at(key);
}

Object Loader::read_template(const Node& node, const std::string& folder, bool in_tile) {
    const std::optional<Node> object = node.child("object");
    if (!object) node.place("object").fail("missing-field", "it is missing; expected the template's object");
    if (object->has("template"))
        object->place("template").fail("reference-cycle", "a template cannot be made from a template");
    const std::optional<Node> tileset = in_tile ? std::nullopt : node.child("tileset");
    const Tilesets tilesets = tileset ? read_tilesets({*tileset}, folder) : Tilesets();
    return read_object(*object, folder, in_tile ? nullptr : &tilesets);
}

}  // namespace collide::tiled
