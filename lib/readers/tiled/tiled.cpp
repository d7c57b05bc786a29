// Each kind of Tiled file as a scene.
#include "readers/tiled/tiled.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "readers/choosing.hpp"
#include "readers/tiled/loader.hpp"
#include "readers/tiled/placing.hpp"
#include "readers/tiled/tile_layer.hpp"
#include "readers/tiled/world.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace tiled {
namespace {

class TiledReader {
public:
    explicit TiledReader(const Source& source)
        : source_(source), images_(source.context), rules_(source), scene_(source) {}

    Scene read(const Node& root) {
        const std::string kind = kind_of(root);
        if (kind == "map") {
            add_map(loader().read_map(root, source_.folder), {}, {});
        } else if (kind == "tileset") {
            add_tileset(*loader().read_tileset(root, source_.folder));
        } else if (kind == "template") {
            add_object(loader().read_template(root, source_.folder, false), stem_of(source_.name, "template"),
                       {.name = "default"}, {});
        } else if (kind == "world" && !root.is_xml()) {
            add_world(root);
        } else if (kind == "project") {
            root.place().fail("unknown-format", "this is a Tiled project; give its maps, which find it by themselves");
        } else if (kind == "data") {
            root.place().fail(
                "unknown-format",
                "if this is a PhysicsEditor project, publish it with a Phaser exporter and give the JSON");
        } else {
            root.place().fail(
                "unknown-format",
                fmt::format("expected a Tiled map, tileset, template or world, not \"{}\"", excerpt(kind)));
        }
        for (const auto& entry : loaders_) {
            for (const Diagnostic& fault : entry.second.faults()) {
                // Otherwise a file that is all fault would pass for an empty one.
                if (scene_.empty()) throw Error(fault);
                scene_.tolerate(fault);
            }
        }
        if (lone_stray_ && scene_.empty()) throw Error(*lone_stray_);
        if (texts_ > 0) {
            source_.context.note(
                first_text_, "text-skipped",
                fmt::format("text has no collision geometry; {} left out", counted(texts_, "text object")));
        }
        rules_.finish();
        return scene_.finish();
    }

private:
    // Early JSON files do not say what they are.
    static std::string kind_of(const Node& root) {
        if (!root.kind().empty()) return root.kind();
        if (root.has("maps") || root.has("patterns")) return "world";
        if (root.has("automappingRulesFile")) return "project";
        return root.has("layers") ? "map" : root.has("object") ? "template" : "tileset";
    }

    Loader& loader(const std::string& home) { return loaders_.try_emplace(home, home, source_.context).first->second; }
    Loader& loader() { return loader(source_.folder); }

    void add_world(const Node& world) {
        UniqueNames names;
        for (const auto& [path, position] : read_world(world, source_)) {
            const std::string folder = folder_of(path);
            add_map(loader(folder).read_map(Document(path).root(), folder), names.claim(stem_of(path, {})), position);
        }
    }

    // `name` is empty for a lone map.
    void add_map(Map map, const std::string& name, Vec2 position) {
        scene_.add_level({name, moved(map_bounds(map), position)});
        has_solids_ = false;
        for (Layer& layer : map.layers) {
            if (!name.empty()) layer.path = name + '/' + layer.path;
            layer.offset += position;
            const std::optional<Diagnostic> fault =
                layer.fault ? layer.fault : fault_of([&] { add_layer(map, layer); });
            if (!fault) continue;
            if (layer.holds_tiles && is_decoration(map, layer)) {
                scene_.tolerate(*fault);
            } else {
                scene_.pass_over_layer(layer.name, *fault);
            }
        }
        rules_.advise(has_solids_);
    }

    void add_layer(const Map& map, const Layer& layer) {
        std::optional<Diagnostic> stray;
        if (add_tile_layer(map, layer, rules_, images_, source_.context, scene_, stray)) has_solids_ = true;
        if (!lone_stray_ && may_keep_layer(source_.options, layer.name)) lone_stray_ = std::move(stray);
        for (const Object& object : layer.objects) add_object(object, layer.path + '/' + object.id, layer, map.grid);
    }

    // Whether the rules choose other layers, and no tile has shapes of its own.
    bool is_decoration(const Map& map, const Layer& layer) const {
        const auto may_have_shapes = [](const Tilesets::value_type& entry) {
            const std::map<std::uint32_t, Tile>& tiles = entry.second->tiles;
            return entry.second->fault || std::any_of(tiles.begin(), tiles.end(), [](const auto& tile) {
                       return tile.second.fault || !tile.second.objects.empty();
                   });
        };
        return rules_.has_solid_rules() && !rules_.may_apply_to({layer.name, layer.path}) &&
               std::none_of(map.tilesets.begin(), map.tilesets.end(), may_have_shapes);
    }

    void add_object(const Object& object, std::string id, const Layer& layer, const Grid& grid) {
        ShapeLabel label{std::move(id), layer.name, {}, object.place};
        label.prototype = object.outline_from;
        Properties own = object.properties;
        if (!object.name.empty()) own.emplace("name", quote_json(object.name));
        if (!object.class_name.empty()) own["class"] = quote_json(object.class_name);
        const Properties inherited = overlaid(layer.properties, object.defaults);
        if (object.tile.global_id != 0) {
            add_tile_object(object, label, inherited, std::move(own), {grid, layer.offset});
        } else if (object.kind == Object::Kind::text) {
            if (texts_++ == 0) first_text_ = object.place;
        } else if (object.fault) {
            scene_.pass_over_shape(label, overlaid(inherited, own), *object.fault);
        } else {
            Part part = object_part(object, grid, layer.offset);
            const Properties properties = overlaid(inherited, own);
            // One with a name or a class may be a spawn or a door, beside a floor of tiles that nobody reads.
            const bool is_wall = object.name.empty() && object.class_name.empty() &&
                                 !std::holds_alternative<Point>(part.geometry) &&
                                 !physics_of(properties).contains("sensor");
            has_solids_ = has_solids_ || is_wall;
            scene_.add(label, std::move(part), properties);
        }
    }

    struct Frame {
        const Grid& grid;
        Vec2 offset;
    };

    void add_tile_object(const Object& object, ShapeLabel label, const Properties& inherited, Properties own,
                         Frame frame) {
        const TileUse& use = object.tile;
        const Tile& tile = tile_of(use);
        const SourceLocation at_id{object.place.file, object.place.line, {}, "gid"};
        if (!use.tileset) throw Error(missing_tile(use, at_id));
        const GivenTile& given = rules_.given(use.tileset->name, use.id);
        own.emplace("tile", quote_json(fmt::format("{}/{}", use.tileset->name, use.id)));
        label.role = given.role;
        const Properties under = overlaid(inherited, tile.properties);
        const bool has_shapes = given.shape != nullptr || !tile.objects.empty();
        label.is_picture = !has_shapes;
        if (has_shapes) label.prototype = fmt::format("{}/{}", use.tileset->name, use.id);
        // A plain box is the object's own, whatever the size of the image.
        const bool is_own_box = !has_shapes && object.size.x != 0 && object.size.y != 0 && !use.tileset->keep_aspect &&
                                use.tileset->offset == Vec2{};
        Vec2 image = object.size;
        const auto measure = [&] {
            if (!images_.has_tile(use)) throw Error(missing_tile(use, at_id));
            if (!is_own_box) image = images_.size(use);
        };
        if (const std::optional<Diagnostic> fault = object.fault ? object.fault : fault_of(measure)) {
            // A tile's shapes have properties of their own, by which they may be asked for.
            if (!tile.objects.empty()) throw Error(*fault);
            return scene_.pass_over_shape(label, overlaid(overlaid(under, given.properties), own), *fault);
        }
        const Grid& grid = frame.grid;
        const Vec2 size{object.size.x == 0 ? image.x : object.size.x, object.size.y == 0 ? image.y : object.size.y};
        const Vec2 anchor =
            use.tileset->alignment.value_or(Vec2{grid.orientation == Orientation::isometric ? 0.5 : 0, 1});
        Transform transform = tile_transform(use, image, size, grid);
        transform.origin -= scaled(anchor, size);
        std::vector<PropertiedPart> parts = tile_parts(use, image, transform, under, own);
        const Vec2 position = apply(projection(grid), object.position) + frame.offset;
        scene_.add_by_physics(label, std::move(parts), [&](std::vector<Part> members) {
            return turned_and_moved(joined(std::move(members)), object.rotation, position);
        });
    }

    // The tile's collision shapes, else its box. Their properties go between `under` and `over`.
    std::vector<PropertiedPart> tile_parts(const TileUse& use, Vec2 image, const Transform& transform,
                                           const Properties& under, const Properties& over) {
        const Tile& tile = tile_of(use);
        const GivenTile& given = rules_.given(use.tileset->name, use.id);
        std::vector<PropertiedPart> parts = collision_parts(*use.tileset, tile, given, image, transform);
        if (parts.empty()) parts.push_back({mapped_box(image, transform)});
        for (PropertiedPart& part : parts) {
            if (tile.properties.contains("class")) part.properties.erase("class");
            part.properties = overlaid(overlaid(overlaid(under, part.properties), given.properties), over);
            spend_on(part.part, use.tileset->place, source_.context);
            spend_on(part.properties, use.tileset->place, source_.context);
        }
        return parts;
    }

    // Those that the tileset lists, and those that rules name.
    std::set<std::uint32_t> tiles_to_try(const Tileset& tileset) {
        std::set<std::uint32_t> ids;
        for (const auto& listed : tileset.tiles) ids.insert(listed.first);
        for (const TileRange& range : rules_.named_tiles(tileset.name)) {
            const std::uint32_t count = images_.count(tileset);
            if (range.first >= count) continue;
            const std::uint32_t last = std::min(range.last, count - 1);
            if (last == kAnyTileCount - 1) {
                tileset.place.fail(
                    "missing-field",
                    "neither the tileset nor an image says how many tiles it has; choose them by number");
            }
            source_.context.spend_shapes(last - range.first, tileset.place);
            for (std::uint32_t id = range.first; id <= last; ++id) ids.insert(id);
        }
        return ids;
    }

    // Tiles are definitions that share an origin, so each gets a space of its own.
    void add_tileset(Tileset read) {
        if (read.name.empty()) read.name = stem_of(source_.name, "tileset");
        const auto tileset = std::make_shared<const Tileset>(std::move(read));
        const std::string& name = tileset->name;
        for (const std::uint32_t id : tiles_to_try(*tileset)) {
            const TileUse use{tileset, id};
            const Tile& tile = tile_of(use);
            const GivenTile& given = rules_.given(name, id);
            const bool has_shapes = given.shape != nullptr || !tile.objects.empty();
            const Properties properties = overlaid(tile.defaults, tile.properties);
            const bool is_solid = rules_.is_solid({name, name, {}, tileset->place},
                                                  {name, id, overlaid(properties, given.properties), {}, has_shapes});
            if (!is_solid && !has_shapes) continue;
            const std::string shape_id = fmt::format("{}/{}", name, id);
            // Shapes are measured from the image's corner, except on an isometric grid.
            const bool needs_size = !has_shapes || tileset->grid.orientation == Orientation::isometric;
            scene_.add_by_physics(
                {shape_id, name, shape_id, tileset->tiles.contains(id) ? tile.place : tileset->place, given.role},
                tile_parts(use, needs_size ? images_.size(use) : Vec2{}, {}, properties, {}),
                [](std::vector<Part> members) { return joined(std::move(members)); });
        }
        rules_.advise(true);
        if (scene_.empty())
            source_.context.note(tileset->place, "no-geometry", "no tile of this tileset has collision shapes");
    }

    const Source& source_;
    std::map<std::string, Loader> loaders_;  // by the folder that their project is looked for from
    TileImages images_;
    TileRules rules_;
    EditorScene scene_;
    bool has_solids_ = false;               // in the map being read
    std::optional<Diagnostic> lone_stray_;  // an error only if the file gives no shape
    std::size_t texts_ = 0;
    SourceLocation first_text_;
};

}  // namespace
}  // namespace tiled

// Early files do not say what they are, and any game's settings may have a `tileWidth` or a list of `maps`.
Evidence recognise_tiled(const JsonInput& input) {
    const JsonValue root = input.root();
    const auto mentions_any = [](const JsonValue& object, std::initializer_list<std::string_view> keys) {
        return std::any_of(keys.begin(), keys.end(), [&](std::string_view key) { return object.mentions(key); });
    };
    const auto lists = [&](std::string_view key, std::string_view member) {
        const std::vector<JsonValue> items = root[key].is_list() ? root[key].items() : std::vector<JsonValue>();
        return !items.empty() && items[0].mentions(member);
    };
    if (root.mentions("automappingRulesFile")) return Evidence::own_key;
    const bool has_grid = mentions_any(root, {"tilewidth", "tileheight"});
    if (!has_grid && !mentions_any(root, {"object", "maps", "patterns"})) return Evidence::none;
    const std::string type = root["type"].is_text() ? lower_case(root["type"].text()) : "";
    if (has_grid) {
        const bool has_content =
            mentions_any(root, {"layers", "tilesets", "tiles", "image", "tilecount", "orientation"});
        return has_content || type == "map" || type == "tileset" ? Evidence::own_key : Evidence::none;
    }
    const bool is_template =
        type == "template" ||
        mentions_any(root["object"], {"gid", "width", "height", "x", "polygon", "polyline", "ellipse", "point"});
    const bool is_world = type == "world" || lists("maps", "fileName") || lists("patterns", "regexp");
    return is_template || is_world ? Evidence::common_key : Evidence::none;
}

Scene read_tiled_json(const JsonValue& root, const Source& source) {
    return tiled::TiledReader(source).read(tiled::json_root(root));
}

bool looks_like_xml(std::string_view text) {
    return trimmed(text).starts_with('<');
}

Scene read_tiled_xml(std::string_view text, const Source& source) {
    return tiled::TiledReader(source).read(tiled::Document(text, source.name).root());
}

}  // namespace collide
