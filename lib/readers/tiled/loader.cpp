#include "readers/tiled/loader.hpp"

#include <array>

#include <fmt/core.h>

#include "scene/limits.hpp"

namespace collide::tiled {
namespace {

constexpr std::int64_t kLargestInt = 0x7FFFFFFF;
constexpr std::uint32_t kAnyTileCount = ~kFlipBits;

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
        if (kind != Kind::polygon && kind != Kind::polyline) continue;
        object.points = node.points(mark);
        if (object.points.empty()) node.place(mark).fail("bad-value", "expected at least one point");
    }
}

void expect_kind(const Node& root, std::string_view kind) {
    if (root.kind() == kind || root.kind().empty()) return;
    root.place().fail("bad-value", fmt::format("expected a Tiled {}, not a {}", kind, excerpt(root.kind())));
}

}  // namespace

TileUse find_tile(const Tilesets& tilesets, std::uint32_t global_id, const SourceLocation& place,
                  std::string_view where) {
    const std::uint32_t id = global_id & ~kFlipBits;
    if (id == 0) return {};
    auto owner = tilesets.upper_bound(id);
    if (owner == tilesets.begin())
        place.fail("bad-tile-id", fmt::format("tile id {}{} belongs to no tileset", id, where));
    --owner;
    TileUse use{owner->second, id - owner->first, global_id & kFlipBits};
    if (use.id >= use.tileset->count && !use.tileset->tiles.contains(use.id)) {
        place.fail("bad-tile-id", fmt::format("tile id {}{} would be tile {} of tileset \"{}\", which has no such tile",
                                              id, where, use.id, use.tileset->name));
    }
    return use;
}

Map Loader::read_map(const Node& node, const std::string& folder) {
    expect_kind(node, "map");
    Map map{read_grid(node), read_tilesets(node.children("tileset", "tilesets"), folder)};
    map.size = read_whole_size(node, "width", "height", 0, 0);
    map.infinite = infinite_ = node.choice("infinite", {"0", "1", "false", "true"}) % 2 == 1;
    read_layers(node, {}, 0, folder, map);
    return map;
}

Tilesets Loader::read_tilesets(const std::vector<Node>& nodes, const std::string& folder) {
    Tilesets all;
    for (const Node& node : nodes) {
        std::shared_ptr<const Tileset>& entry =
            all[static_cast<std::uint32_t>(node.integer("firstgid", 1, kAnyTileCount, std::nullopt))];
        // Tiled gives a tileset that has no tiles the same first id as the next one.
        if (entry && (entry->count != 0 || !entry->tiles.empty()))
            node.place("firstgid").fail("bad-value", "another tileset starts at this id");
        const std::string reference = node.text("source");
        if (reference.empty()) {
            entry = read_tileset(node, folder);
        } else if (reference.starts_with(":/") || reference.starts_with("qrc:")) {
            // Built into the editor, for automapping rules; its tiles have no shapes.
            entry = std::make_shared<const Tileset>(
                Tileset{.name = reference, .tile_size = {32, 32}, .count = kAnyTileCount});
        } else {
            const std::string path = context_.find_file(folder, reference, node.place("source"));
            std::shared_ptr<const Tileset>& loaded = tilesets_[canonical_path(path)];
            if (!loaded) {
                const Document document(path);
                expect_kind(document.root(), "tileset");
                loaded = read_tileset(document.root(), folder_of(path));
            }
            entry = loaded;
        }
    }
    return all;
}

std::shared_ptr<const Tileset> Loader::read_tileset(const Node& node, const std::string& folder) {
    Tileset tileset{.name = node.text("name"), .folder = folder, .place = node.place()};
    const bool is_sheet = node.is_xml() ? node.child("image").has_value() : !node.text("image").empty();
    tileset.tile_size = read_whole_size(node, "tilewidth", "tileheight", is_sheet ? 1 : 0, std::nullopt);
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
        Tile tile = read_tile(entry, folder, std::move(properties));
        has_images |= !tile.image.empty();
        if (!tileset.tiles.emplace(id, std::move(tile)).second)
            entry.place("id").fail("duplicate-id", "the tileset has this tile twice");
    });
    // A collection has gaps, so its count says nothing about which ids are valid. A sheet whose image was missing when
    // it was saved has a count of 0.
    const auto count = static_cast<std::uint32_t>(node.integer("tilecount", 0, kAnyTileCount, kAnyTileCount));
    tileset.count = is_sheet ? (count == 0 ? kAnyTileCount : count) : has_images ? 0 : count;
    return std::make_shared<const Tileset>(std::move(tileset));
}

Tile Loader::read_tile(const Node& node, const std::string& folder, Properties properties) {
    Tile tile{.properties = std::move(properties), .place = node.place()};
    if (const std::string name = read_class(node); !name.empty()) tile.properties["class"] = quote_json(name);
    if (!node.is_xml()) {
        tile.image = node.text("image");
        tile.size = read_whole_size(node, "imagewidth", "imageheight", 0, 0);
    } else if (const std::optional<Node> image = node.child("image")) {
        tile.image = image->text("source", "embedded image");
        tile.size = read_whole_size(*image, "width", "height", 0, 0);
    }
    if (const Vec2 cut = read_whole_size(node, "width", "height", 0, 0); cut.x > 0 && cut.y > 0) tile.size = cut;
    if (const std::optional<Node> group = node.child("objectgroup")) {
        const Properties shared = group->properties();
        for (const Node& entry : group->children("object", "objects")) {
            Object& object = tile.objects.emplace_back(read_object(entry, folder, nullptr));
            spend_on(shared, object.place, context_);
            object.properties = overlaid(shared, object.properties);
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
        layer.offset = group.offset + read_pair(node, "offsetx", "offsety");
        spend_on(overlaid(group.properties, {{"", layer.path}}), layer.place, context_);
        layer.properties = overlaid(group.properties, node.properties());
        const std::string kind = node.kind();
        if (kind == "group") {
            read_layers(node, layer, depth + 1, folder, map);
        } else if (kind == "tilelayer") {
            layer.chunks = read_chunks(node);
        } else if (kind == "objectgroup") {
            for (const Node& entry : node.children("object", "objects")) {
                Object& object = layer.objects.emplace_back(read_object(entry, folder, &map.tilesets));
                if (object.id.empty()) object.id = fmt::format("#{}", layer.objects.size() - 1);
            }
        } else if (kind != "imagelayer") {
            context_.warn(layer.place, "unsupported",
                          fmt::format("\"{}\" is not a kind of layer that is known; it is left out", excerpt(kind)));
        }
        if (!layer.chunks.empty() || !layer.objects.empty()) map.layers.push_back(std::move(layer));
    }
}

std::vector<Chunk> Loader::read_chunks(const Node& layer) {
    const std::optional<Node> data = layer.is_xml() ? layer.child("data") : layer;
    if (!data) layer.place("data").fail("missing-field", "it is missing; expected the layer's tiles");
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
    for (const Node& node : data->children("chunk", "chunks")) chunks.push_back(read_chunk(node, node));
    if (chunks.empty() && !(infinite_ && data->lacks_tiles())) chunks.push_back(read_chunk(layer, *data));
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
    object.position = read_pair(node, "x", "y");
    object.size = read_pair(node, "width", "height", object.size);
    object.rotation = node.number("rotation", object.rotation);
    object.name = node.text("name", object.name);
    object.class_name = read_class(node, object.class_name);
    object.properties = overlaid(std::move(object.properties), node.properties());
    read_object_kind(node, object);
    const auto global_id = static_cast<std::uint32_t>(node.integer("gid", 0, 0xFFFFFFFF, 0));
    if (tilesets == nullptr && (global_id != 0 || object.tile.tileset)) {
        place.fail("unsupported", "a tile's collision shape cannot itself be a tile");
    }
    if (global_id != 0) object.tile = find_tile(*tilesets, global_id, node.place("gid"));
    return object;
}

const Object& Loader::load_template(const Node& instance, const std::string& folder, bool in_tile) {
    const std::string reference = instance.text("template");
    const std::string key = folder + '\n' + reference;
    if (const auto known = templates_.find(key); known != templates_.end()) return known->second;
    const std::string path = context_.find_file(folder, reference, instance.place("template"));
    const Document document(path);
    expect_kind(document.root(), "template");
    Object object = read_template(document.root(), folder_of(path), in_tile);
    return templates_[key] = std::move(object);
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
