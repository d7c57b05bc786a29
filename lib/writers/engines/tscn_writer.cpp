#include "writers/engines/tscn_writer.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "json/writing.hpp"

namespace collide {
namespace {

// Godot reads JSON as its own, but for a capital E in a number, a whole number of over 63 bits and, in Godot 3, an
// escape for anything but ASCII. So the text is parsed and written plainly.
std::string godot_value(const std::string& json) {
    using Json = nlohmann::ordered_json;
    const auto narrow = [](int, Json::parse_event_t, Json& value) {
        if (value.is_number_unsigned() && value.get<std::int64_t>() < 0) value = value.get<double>();
        return true;
    };
    const Json value = Json::parse(json, narrow, false);
    return value.is_discarded() ? json_string(json) : value.dump();
}

std::string godot_string(std::string_view text) {
    const bool is_plain = std::all_of(text.begin(), text.end(), is_plain_json_byte);
    return is_plain ? json_string(text) : godot_value(json_string(text));
}

// Its layer, and the class of what a game will look for.
std::string godot_groups(const ShapeAttributes& attributes, Role role) {
    const std::string name = role == Role::sensor || role == Role::marker ? text_property(attributes, "class") : "";
    return " groups=[" + godot_string(attributes.layer) +
           (name.empty() || name == attributes.layer ? "" : ", " + godot_string(name)) + "]";
}

std::string godot_scene(const Baked& baked, bool is_version_4) {
    const int dimensions = baked.scene.settings.dimensions;
    TscnWriter file(is_version_4, dimensions);
    (dimensions == 2 ? add_godot_nodes_2d : add_godot_nodes_3d)(baked, file);
    return file.finished();
}

}  // namespace

std::string godot_number(double value) {
    std::string out;
    append_float(out, value);
    return out;
}

void TscnWriter::add_body(const Shape& shape, const std::string& placement) {
    const ShapeAttributes& attributes = shape.attributes();
    const EnginePhysics physics = engine_physics(attributes);
    body_path_ = add_node(shape.id, class_name(physics.role == Role::sensor ? "Area" : "StaticBody"),
                          space_node(attributes.space), godot_groups(attributes, physics.role));
    one_way_ = physics.role == Role::one_way;
    shape_count_ = 0;
    nodes_ += placement;
    add_physics(physics);
    add_metadata(shape, {});
}

void TscnWriter::add_shape(const char* type, const std::string& members, const std::string& placement) {
    nodes_ += fmt::format("\n[node name=\"Shape{}\" type=\"{}\" parent={}]\n{}shape = {}\n{}", ++shape_count_,
                          class_name("CollisionShape"), godot_string(body_path_), placement,
                          add_resource(class_name(type), members), one_way_ ? "one_way_collision = true\n" : "");
}

void TscnWriter::add_marker(const Shape& shape, const std::string& placement, const std::string& size) {
    const ShapeAttributes& attributes = shape.attributes();
    const std::string name = text_property(attributes, "name");
    add_node(name.empty() ? shape.id : name, fmt::format("{}{}D", is_version_4_ ? "Marker" : "Position", dimensions_),
             space_node(attributes.space), godot_groups(attributes, Role::marker));
    nodes_ += placement;
    add_metadata(shape, size);
}

std::string TscnWriter::finished() const {
    const std::string steps = resource_count_ == 0 ? "" : fmt::format("load_steps={} ", resource_count_ + 1);
    return fmt::format("[gd_scene {}format={}]\n{}\n[node name=\"Collision\" type=\"{}\"]\n{}", steps,
                       is_version_4_ ? 3 : 2, resources_, group_class(), nodes_);
}

std::string TscnWriter::class_name(const char* stem) const {
    return dimensions_ == 3 && !is_version_4_ ? stem : fmt::format("{}{}D", stem, dimensions_);
}

std::string TscnWriter::group_class() const {
    return dimensions_ == 3 && !is_version_4_ ? "Spatial" : class_name("Node");
}

// Returns its path. Characters that Godot forbids in names become `_`, and a repeated name gets a number.
std::string TscnWriter::add_node(std::string name, const std::string& type, const std::string& parent,
                                 const std::string& more) {
    for (char& letter : name) {
        const bool forbidden = std::string_view(".:@/\"%\\").find(letter) != std::string_view::npos;
        if (forbidden || static_cast<unsigned char>(letter) < ' ') letter = '_';
    }
    if (name.empty()) name += '_';
    const std::string prefix = parent == "." ? "" : parent + "/";
    const std::string wanted = name;
    for (unsigned& uses = name_uses_[prefix + wanted]; uses++ > 0;) {
        name = fmt::format("{}~{}", wanted, uses);
        if (name_uses_.try_emplace(prefix + name, 1).second) break;
    }
    nodes_ +=
        fmt::format("\n[node name={} type=\"{}\" parent={}{}]\n", godot_string(name), type, godot_string(parent), more);
    return prefix + name;
}

std::string TscnWriter::space_node(const std::string& space) {
    if (space.empty()) return ".";
    std::string& path = space_paths_[space];
    if (path.empty()) path = add_node(space, group_class(), ".");
    return path;
}

// Returns a reference to it.
std::string TscnWriter::add_resource(const std::string& type, const std::string& members) {
    ++resource_count_;
    const std::string id =
        is_version_4_ ? fmt::format("\"{}_{}\"", type, resource_count_) : std::to_string(resource_count_);
    resources_ += fmt::format("\n[sub_resource type=\"{}\" id={}]\n{}\n", type, id, members);
    return "SubResource(" + id + ")";
}

void TscnWriter::add_physics(const EnginePhysics& physics) {
    if (physics.category)
        nodes_ += fmt::format("collision_layer = {}\n", static_cast<std::uint32_t>(*physics.category));
    if (physics.mask) nodes_ += fmt::format("collision_mask = {}\n", static_cast<std::uint32_t>(*physics.mask));
    if (physics.role == Role::sensor || (!physics.friction && !physics.restitution)) return;
    const std::string members = fmt::format("friction = {}\nbounce = {}", godot_number(physics.friction.value_or(1)),
                                            godot_number(physics.restitution.value_or(0)));
    nodes_ += "physics_material_override = " + add_resource("PhysicsMaterial", members) + "\n";
}

void TscnWriter::add_metadata(const Shape& shape, const std::string& size) {
    std::string members;
    const auto add = [&](const char* name, const std::string& value) {
        members += is_version_4_ ? fmt::format("metadata/{} = {}\n", name, value)
                                 : fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", name, value);
    };
    add("id", godot_string(shape.id));
    if (!shape.attributes().properties.empty()) add("properties", godot_value(shape.attributes().properties));
    if (!size.empty()) add("size", size);
    nodes_ += is_version_4_ ? members : "__meta__ = {" + members + "}\n";
}

std::string godot4_scene(const Baked& baked, const BakeOptions&) {
    return godot_scene(baked, true);
}

std::string godot3_scene(const Baked& baked, const BakeOptions&) {
    return godot_scene(baked, false);
}

}  // namespace collide
