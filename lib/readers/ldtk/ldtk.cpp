// IntGrid layers become one tilemap for each level and value, and entities rects, all in world coordinates.
#include "readers/ldtk/ldtk.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "readers/ldtk/level.hpp"
#include "readers/ldtk/tiles.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

struct IntGridValue {
    std::string name;
    std::string group;
};

// The cells that hold each value, as indices row by row.
using CellsByValue = std::map<std::int64_t, std::vector<std::uint32_t>>;

CellsByValue read_int_grid(const JsonValue& layer, std::size_t count) {
    CellsByValue cells;
    const JsonValue csv = layer["intGridCsv"];
    if (!csv.exists()) {
        if (!layer["intGrid"].exists()) csv.expected("the layer's cells");
        // Before 0.8 only filled cells were listed, with values counted from 0.
        layer["intGrid"].each_item([&](const JsonValue& cell) {
            const auto index =
                static_cast<std::uint32_t>(cell["coordId"].integer(0, static_cast<std::int64_t>(count) - 1));
            if (const std::int64_t value = ldtk_number(cell["v"], -1) + 1; value != 0) cells[value].push_back(index);
        });
        return cells;
    }
    std::uint32_t index = 0;
    csv.each_item([&](const JsonValue& cell) {
        if (const std::int64_t value = ldtk_number(cell); value != 0) cells[value].push_back(index);
        ++index;
    });
    if (index != count)
        csv.fail("bad-tile-data", fmt::format("expected {}, not {}", counted(count, "cell"), with_separators(index)));
    return cells;
}

// The misspelling is LDtk's.
bool is_simplified_export(const JsonValue& root) {
    return root.mentions("uniqueIdentifer") || (root.mentions("neighbourLevels") && root.mentions("customFields"));
}

class LdtkReader {
public:
    explicit LdtkReader(const Source& source)
        : source_(source), scene_(source), rules_(source), tiles_(rules_, source.context) {}

    Scene read(const JsonValue& root) {
        if (root["levels"].exists() || root["worlds"].exists()) {
            read_project(root);
        } else if (root["layerInstances"].exists()) {
            read_lone_level(root);
        } else if (is_simplified_export(root)) {
            source_.at(0).fail("unknown-format",
                               "this is LDtk's simplified export, which leaves out the pivots of entities and the size "
                               "of cells; give the project's .ldtk file");
        } else {
            root["levels"].expected("the levels of an LDtk project");
        }
        const std::size_t said = source_.context.warnings.size();
        rules_.advise(has_solids_);
        rules_.finish();
        if (scene_.empty() && source_.context.warnings.size() == said)
            source_.context.note(source_.at(0), "no-geometry", "there are no IntGrid cells and no entities");
        return scene_.finish();
    }

private:
    void read_definitions(const JsonValue& project) {
        project["defs"]["layers"].each_item([&](const JsonValue& layer) {
            std::map<std::int64_t, std::string> groups;
            layer["intGridValuesGroups"].each_item(
                [&](const JsonValue& group) { groups[ldtk_number(group["uid"])] = group["identifier"].text_or(""); });
            std::int64_t position = 0;
            layer["intGridValues"].each_item([&](const JsonValue& value) {
                ++position;
                const std::int64_t number = value["value"].exists() ? ldtk_number(value["value"]) : position;
                values_[{ldtk_number(layer["uid"]), number}] = {
                    value["identifier"].text_or(""),
                    value["groupUid"].exists() ? groups[ldtk_number(value["groupUid"])] : ""};
            });
        });
        tiles_.read_definitions(project["defs"]);
        project["defs"]["entities"].each_item(
            [&](const JsonValue& entity) { entities_.emplace(ldtk_number(entity["uid"]), entity); });
    }

    void read_project(const JsonValue& project) {
        read_definitions(project);
        std::vector<JsonValue> worlds = project["worlds"].items();
        if (!project["levels"].items().empty()) worlds.insert(worlds.begin(), project);
        UniqueNames names;
        for (const JsonValue& world : worlds) {
            read_world(world, worlds.size() > 1 ? names.claim(world["identifier"].text_or("World")) : "");
        }
    }

    void read_world(const JsonValue& world, const std::string& name) {
        const std::string layout = lower_case(world["worldLayout"].text_or("LinearHorizontal"));
        const bool horizontal = layout == "linearhorizontal";
        const bool linear = horizontal || layout == "linearvertical";
        if (!linear && layout != "free" && layout != "gridvania") {
            world["worldLayout"].expected("Free, GridVania, LinearHorizontal or LinearVertical");
        }
        const std::vector<JsonValue> levels = world["levels"].items();
        const auto depth_of = [](const JsonValue& level) { return level["worldDepth"].number_or(0); };
        const bool layered =
            std::any_of(levels.begin(), levels.end(), [&](const JsonValue& level) { return depth_of(level) != 0; });
        Vec2 next;
        for (const JsonValue& level : levels) {
            LevelFrame frame{level_names_.claim(level["identifier"].text()), name, next};
            if (layered) frame.space += fmt::format("{}depth={}", name.empty() ? "" : "/", depth_of(level));
            if (linear) {
                next += horizontal ? Vec2{level["pxWid"].number(), 0} : Vec2{0, level["pxHei"].number()};
            } else {
                frame.origin = {level["worldX"].number(), level["worldY"].number()};
            }
            add_level(level, frame);
            if (level["layerInstances"].exists()) {
                read_layers(level, frame);
            } else {
                read_external_level(level["externalRelPath"], frame);
            }
        }
    }

    void add_level(const JsonValue& level, const LevelFrame& frame) {
        const Vec2 size{level["pxWid"].length_or(0), level["pxHei"].length_or(0)};
        scene_.add_level({frame.name, {frame.origin, frame.origin + size}, frame.space});
    }

    void read_external_level(const JsonValue& reference, const LevelFrame& frame) {
        if (!reference.is_text()) reference.expected("the path of the level's file, since it has no layerInstances");
        const std::string path = source_.context.find_file(source_.folder, reference.text(), location_of(reference));
        if (!level_files_.insert(canonical_path(path)).second)
            reference.fail("bad-value", "another level has this file too");
        const JsonDocument file = JsonDocument::load(path);
        if (!file.root()["layerInstances"].exists()) file.root()["layerInstances"].expected("the level's layers");
        read_layers(file.root(), frame);
    }

    // The names of values are in the project, which LDtk keeps beside the levels' folder, under the same name.
    void read_lone_level(const JsonValue& level) {
        const std::string project_path = canonical_path(source_.folder.empty() ? "." : source_.folder) + ".ldtk";
        std::optional<JsonDocument> project;
        if (source_.name != "-" && is_regular_file(project_path)) {
            const std::string reference = "../" + project_path.substr(folder_of(project_path).size());
            read_definitions(project
                                 .emplace(JsonDocument::load(
                                     source_.context.find_file(source_.folder, reference, location_of(level))))
                                 .root());
        }
        const Vec2 stored{level["worldX"].number_or(0), level["worldY"].number_or(0)};
        const LevelFrame frame{level["identifier"].text(), "", stored == Vec2{-1, -1} ? Vec2{} : stored};
        add_level(level, frame);
        read_layers(level, frame);
        entities_.clear();
    }

    void read_layers(const JsonValue& level, const LevelFrame& frame) {
        std::map<std::string, std::size_t> entity_counts;
        level["layerInstances"].each_item([&](const JsonValue& layer) {
            const std::string type = lower_case(layer["__type"].text());
            if (type == "entities") {
                layer["entityInstances"].each_item([&](const JsonValue& entity) {
                    const std::string name = entity["__identifier"].text();
                    const auto add = [&] { add_entity(entity, layer, frame, ++entity_counts[name]); };
                    if (const std::optional<Diagnostic> fault = fault_of(add)) scene_.pass_over_layer(name, *fault);
                });
                return;
            }
            const std::string name = layer["__identifier"].text();
            const auto add_cells = [&] { add_int_grid(layer, shifted(frame, layer)); };
            if (const std::optional<Diagnostic> fault = type == "intgrid" ? fault_of(add_cells) : std::nullopt) {
                scene_.pass_over_layer(name, *fault);
                for (const auto& [key, value] : values_) {
                    if (key.first == ldtk_uid(layer["layerDefUid"]) && !value.name.empty())
                        scene_.pass_over_layer(value.name, *fault);
                }
            }
            const auto add_tiles = [&] {
                if (type != "intgrid" && type != "tiles" && type != "autolayer")
                    layer["__type"].expected("IntGrid, Entities, Tiles or AutoLayer");
                if (tiles_.add_layer(layer, frame, scene_)) has_solids_ = true;
            };
            if (const std::optional<Diagnostic> fault = fault_of(add_tiles)) scene_.pass_over_layer(name, *fault);
        });
    }

    void add_int_grid(const JsonValue& layer, const LevelFrame& frame) {
        const std::string name = layer["__identifier"].text();
        const SourceLocation place = location_of(layer);
        const auto width = static_cast<std::uint32_t>(ldtk_number(layer["__cWid"]));
        const auto height = static_cast<std::uint32_t>(ldtk_number(layer["__cHei"]));
        const auto size = static_cast<double>(ldtk_number(layer["__gridSize"], 1));
        const std::int64_t definition = layer["layerDefUid"].exists() ? ldtk_number(layer["layerDefUid"]) : -1;
        for (const auto& [value, cells] : read_int_grid(layer, std::size_t{width} * height)) {
            source_.context.spend_cells(width, height, place);
            TileGrid grid{{size, size}, width, height};
            grid.cells.resize(std::size_t{width} * height);
            for (const std::uint32_t index : cells) grid.cells[index] = TileGrid::kFull;
            has_solids_ = true;
            const IntGridValue& meaning = values_[{definition, value}];
            Properties properties{{"value", std::to_string(value)}};
            if (!meaning.group.empty()) properties["group"] = quote_json(meaning.group);
            scene_.add({fmt::format("{}/{}/{}", frame.name, name, value), meaning.name.empty() ? name : meaning.name,
                        frame.space, place},
                       {Tilemap{std::make_shared<const TileGrid>(std::move(grid))}, {frame.origin}}, properties);
        }
    }

    // Older files leave size and pivot to the entity's definition.
    Part entity_box(const JsonValue& entity, Vec2 origin) const {
        const auto defined = [&](std::string_view key) {
            const auto found = entities_.find(ldtk_number(entity["defUid"]));
            if (found == entities_.end()) entity["defUid"].expected("the uid of an entity that the project defines");
            return found->second[key].number();
        };
        const auto length = [&](std::string_view key) {
            return entity[key].exists() ? entity[key].number() : defined(key);
        };
        const Vec2 size{length("width"), length("height")};
        if (size.x < 0 || size.y < 0) entity.expected("a width and height of 0 or more");
        const Vec2 pivot =
            entity["__pivot"].exists() ? entity["__pivot"].vector<2>() : Vec2{defined("pivotX"), defined("pivotY")};
        return {Rect{size}, {origin + ldtk_position(entity) - scaled(pivot, size)}};
    }

    // Older files have no iid; `ordinal` then stands for it.
    void add_entity(const JsonValue& entity, const JsonValue& layer, const LevelFrame& frame, std::size_t ordinal) {
        Properties properties;
        if (!entity["__tags"].items().empty()) properties["tags"] = entity["__tags"].json();
        entity["fieldInstances"].each_item(
            [&](const JsonValue& field) { properties[field["__identifier"].text()] = field["__value"].json(); });
        const std::string name = entity["__identifier"].text();
        const std::string id =
            fmt::format("{}/{}/{}", frame.name, name, entity["iid"].text_or(std::to_string(ordinal)));
        const ShapeLabel label{id, name, frame.space, location_of(entity), std::nullopt, true};
        Part box;
        if (const std::optional<Diagnostic> fault =
                fault_of([&] { box = entity_box(entity, shifted(frame, layer).origin); }))
            return scene_.pass_over_shape(label, properties, *fault);
        scene_.add(label, std::move(box), properties);
    }

    const Source& source_;
    EditorScene scene_;
    TileRules rules_;
    LdtkTiles tiles_;
    bool has_solids_ = false;
    UniqueNames level_names_;
    std::set<std::string> level_files_;
    std::map<std::pair<std::int64_t, std::int64_t>, IntGridValue> values_;  // by the layer's uid and the value
    std::map<std::int64_t, JsonValue> entities_;                            // definitions by uid
};

}  // namespace

Evidence recognise_ldtk(const JsonInput& input) {
    const JsonValue root = input.root();
    const bool is_project =
        root.mentions("jsonVersion") && (root.mentions("levels") || root.mentions("worlds") || root.mentions("defs"));
    return is_project || root.mentions("layerInstances") || is_simplified_export(root) ? Evidence::own_key
                                                                                       : Evidence::none;
}

Scene read_ldtk(const JsonValue& root, const Source& source) {
    return LdtkReader(source).read(root);
}

}  // namespace collide
