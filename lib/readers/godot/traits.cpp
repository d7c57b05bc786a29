#include "readers/godot/traits.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "json/text.hpp"
#include "json/writing.hpp"
#include "scene/properties.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

std::string exact_json(double number) {
    std::string json;
    append_exact(json, number);
    return json;
}

template <class Texts>
std::string json_list(const Texts& texts) {
    std::string json;
    for (const auto& text : texts) json.append(json.empty() ? "" : ",").append(quote_json(text));
    return '[' + json + ']';
}

}  // namespace

void Traits::trace(std::string aspect, const Field& field) {
    if (field.value != nullptr) sources.push_back({std::move(aspect), field.file->path, field.value->line});
}

void Traits::set_layers(const Field& bits, const Field& mask, const Settings& settings, int dimensions) {
    const std::uint32_t set = bits.bits();
    std::vector<std::string> names;
    for (std::size_t i = 0; i < kLayerCount; ++i) {
        const std::string& name = (dimensions == 2 ? settings.layers_2d : settings.layers_3d)[i];
        if ((set >> i & 1) != 0) names.push_back(name.empty() ? fmt::format("layer_{}", i + 1) : name);
    }
    if (!names.empty()) layer = names[0];
    properties["layers"] = json_list(names);
    properties["collision_layer"] = std::to_string(set);
    properties["collision_mask"] = std::to_string(mask.bits());
    trace("category", bits);
    trace("mask", mask);
}

void Traits::set_surface(const Field& friction, const Field& bounce) {
    if (friction.exists()) properties["friction"] = exact_json(friction.number(1));
    if (bounce.exists()) properties["restitution"] = exact_json(bounce.number(0));
    trace("friction", friction);
    trace("restitution", bounce);
}

void Traits::set_material(const Field& reference, Loader& loader) {
    const Resource material = loader.resource(reference, "PhysicsMaterial");
    if (material.is_readable()) set_surface(material["friction"], material["bounce"]);
}

Traits node_traits(const Tree& tree, NodeIndex index) {
    const Node& node = tree.nodes[index];
    Traits traits;
    constexpr std::string_view kMetadata = "metadata/";
    for (const Field& field : node.fields.all) {
        if (field.name.starts_with(kMetadata))
            add_users_property(traits.properties, field.name.substr(kMetadata.size()), *field.value);
        if (field.name != "__meta__") continue;
        for (const Field& member : field.members()) add_users_property(traits.properties, member.name, *member.value);
    }
    traits.properties["name"] = quote_json(node.name);
    traits.properties["class"] = quote_json(node.type);
    traits.properties["groups"] = json_list(std::set(node.groups.begin(), node.groups.end()));
    while (index != 0 && tree.nodes[index].instance_of == nullptr) index = tree.nodes[index].owner;
    traits.properties["scene"] = quote_json(tree.nodes[index].instance_of->resource_path);
    return traits;
}

Traits body_traits(const Tree& tree, NodeIndex index, Loader& loader) {
    const Node& body = tree.nodes[index];
    Traits traits = node_traits(tree, index);
    traits.properties["body"] = quote_json(index == 0 ? "." : tree.path(index));
    if (body.is.kind == NodeKind::tiles) return traits;  // its tile set knows the rest
    traits.set_layers(body.fields["collision_layer"], body.fields["collision_mask"], loader.settings(),
                      body.is.dimensions);
    traits.sources.push_back({"physics", body.file->path, body.line});
    if (body.is.kind != NodeKind::area) {
        traits.set_material(body.fields["physics_material_override"], loader);
        return traits;
    }
    traits.properties["sensor"] = "true";
    for (const char* name : {"monitoring", "monitorable"}) {
        if (!body.fields[name].flag(true)) traits.properties[name] = "false";
    }
    return traits;
}

void add_users_property(Properties& properties, std::string_view name, const Value& value) {
    const std::optional<PhysicsProperty> meaning = physics_property(name);
    if (name.empty() || name.starts_with('_') || (meaning && meaning != PhysicsProperty::material)) return;
    for (const std::string_view own : {"monitoring", "monitorable", "uneven_scale", "hollow"}) {
        if (equal_ignoring_case(name, own)) return;
    }
    const std::string key(name);
    if (value.kind == Value::Kind::flag) properties[key] = value.number != 0 ? "true" : "false";
    if (value.kind == Value::Kind::number && std::isfinite(value.number)) properties[key] = exact_json(value.number);
    if (value.kind == Value::Kind::text) properties[key] = quote_json(value.text);
}

}  // namespace collide::godot
