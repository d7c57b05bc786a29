// A target is a row here, a file in this folder that defines what the row names, and a value of api::Target.
#include "writers/engines/targets.hpp"

#include <fmt/core.h>

#include "writers/scene_json.hpp"

namespace collide {

using TargetWriter = std::string(const Baked&, const BakeOptions&);
TargetWriter box2d_json, godot4_scene, godot3_scene, phaser_json, obj_text, rects_json, lua_table, glb_model;
const char* unsupported_by_matter(const Piece& piece);
const char* unsupported_by_rects(const Piece& piece);

namespace {

struct TargetRow {
    Target target;
    std::string_view extension;
    TargetWriter* write;
    std::string_view holds_one_scene = {};  // what a message calls its file, if scenes cannot follow one another there
};

std::string baked_scene_json(const Baked& baked, const BakeOptions&) {
    return scene_json(baked.scene, baked.sources);
}

// clang-format off
constexpr TargetRow kTargets[] = {
    {{.name = "scene"}, ".json", baked_scene_json},
    {{.name = "box2d", .dimensions = 2, .engine = "Box2D", .y_axis = YAxis::up, .in_metres = true, .float32 = true,
      .box2d_limits = true}, ".json", box2d_json},
    {{.name = "godot4", .engine = "Godot", .float32 = true},
     ".tscn", godot4_scene, "a Godot or OBJ file"},
    {{.name = "godot3", .engine = "Godot", .float32 = true},
     ".tscn", godot3_scene, "a Godot or OBJ file"},
    {{.name = "phaser", .dimensions = 2, .engine = "Matter", .has_chains = false, .labelled_parts = true,
      .unsupported = unsupported_by_matter}, ".json", phaser_json},
    {{.name = "obj", .dimensions = 3}, ".obj", obj_text, "a Godot or OBJ file"},
    {{.name = "rects", .dimensions = 2, .engine = "a list of rectangles", .has_chains = false, .rectangles_only = true,
      .unsupported = unsupported_by_rects}, ".json", rects_json},
    {{.name = "lua", .dimensions = 2, .engine = "Box2D", .float32 = true, .box2d_limits = true},
     ".lua", lua_table, "a Lua file"},
    {{.name = "glb", .dimensions = 3, .engine = "glTF", .float32 = true, .named_colliders = true},
     ".glb", glb_model, "a GLB file"},
};
// clang-format on

const TargetRow& target_row(std::string_view name) {
    std::vector<std::string_view> names;
    for (const TargetRow& row : kTargets) names.push_back(row.target.name);
    return kTargets[index_of_name(names, name, "target")];
}

}  // namespace

std::vector<std::string> target_names() {
    std::vector<std::string> names;
    for (const TargetRow& row : kTargets) names.emplace_back(row.target.name);
    return names;
}

Target target_named(std::string_view name) {
    return target_row(name).target;
}

std::string_view baked_extension(const Target& target) {
    return target_row(target.name).extension;
}

void require_several_scenes(const Target& target, const std::string& input) {
    const std::string_view file = target_row(target.name).holds_one_scene;
    if (!file.empty()) throw Error("usage", fmt::format("{} holds one scene, and the input has more", file), input);
}

std::string baked_file(const Baked& baked, const BakeOptions& options) {
    return target_row(options.target.name).write(baked, options);
}

}  // namespace collide
