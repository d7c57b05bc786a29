#include "readers/editor_scene.hpp"

#include <utility>

#include <fmt/core.h>

#include "readers/choosing.hpp"
#include "readers/stand_in.hpp"
#include "scene/limits.hpp"
#include "scene/properties.hpp"
#include "scene/roles.hpp"

namespace collide {

std::string properties_json(const Properties& properties) {
    std::string json;
    for (const auto& [name, value] : properties)
        json.append(json.empty() ? "{" : ",").append(quote_json(name)).append(":").append(value);
    return json.empty() ? json : json + '}';
}

Properties parse_properties(std::string_view json) {
    Properties properties;
    if (json.empty()) return properties;
    const JsonDocument file({json}, {});
    for (const JsonValue& member : file.root().members()) properties[std::string(member.key())] = member.json();
    return properties;
}

Properties overlaid(Properties base, const Properties& over) {
    for (const auto& [name, value] : over) base[name] = value;
    return base;
}

void keep_common(Properties& properties, const Properties& other) {
    std::erase_if(properties, [&](const Properties::value_type& property) {
        const auto found = other.find(property.first);
        return found == other.end() || found->second != property.second;
    });
}

Properties physics_of(const Properties& properties) {
    return parse_properties(physics_properties(properties_json(properties)));
}

std::vector<std::string> group_suffixes(const std::vector<Properties>& keys) {
    Properties common = keys.empty() ? Properties() : keys.front();
    for (const Properties& key : keys) keep_common(common, key);
    std::vector<std::string> suffixes;
    for (const Properties& key : keys) {
        std::string& suffix = suffixes.emplace_back();
        for (const auto& [name, value] : key) {
            if (common.contains(name)) continue;
            suffix.append(suffix.empty() ? "/" : ",").append(name);
            if (value != "true") suffix.append("=").append(value.starts_with('"') ? unquote_json(value) : value);
        }
    }
    return suffixes;
}

TileGroupKey tile_group_key(Properties properties, std::optional<Role> role) {
    if (role && role == role_of({.properties = properties_json(properties)})) role.reset();
    return {std::move(properties), role};
}

std::vector<std::string> tile_group_suffixes(const std::vector<TileGroupKey>& keys) {
    std::vector<Properties> named;
    for (const TileGroupKey& key : keys) {
        named.push_back(key.properties);
        if (key.role) named.back()[std::string(role_name(*key.role))] = "true";
    }
    return group_suffixes(named);
}

Part joined(std::vector<Part> parts) {
    return parts.size() == 1 ? std::move(parts.front()) : Part{Compound{std::move(parts)}};
}

Part ring_part(Ring ring) {
    if (ring.size() == 1) return {Point{}, {ring.front()}};
    return ring.size() == 2 ? Part{Polyline{std::move(ring)}} : Part{Polygon{std::move(ring)}};
}

Properties EditorScene::with_level(Properties properties, const SourceLocation& place) {
    if (scene_.levels.empty() || scene_.levels.back().name.empty()) return properties;
    const std::string name = quote_json(scene_.levels.back().name);
    if (properties.emplace("level", name).first->second != name && !std::exchange(level_hidden_, true)) {
        source_.context.note(place, "own-level",
                             "this has a property \"level\" of its own, which is kept in place of its level's name; "
                             "rename it to choose shapes by level");
    }
    return properties;
}

void EditorScene::add(const ShapeLabel& label, Part part, const Properties& properties) {
    ShapeAttributes attributes{label.layer, label.space, properties_json(with_level(properties, label.place))};
    attributes.role = label.role;
    attributes.layer_is_class = label.layer_is_class;
    attributes.sources = label.sources;
    attributes.is_picture = label.is_picture;
    attributes.prototype = label.prototype;
    if (label.place.file != source_.name) attributes.file = label.place.file;
    const std::size_t text = label.id.size() + label.layer.size() + label.space.size() + attributes.properties.size();
    source_.context.spend_shapes(1, label.place);
    source_.context.spend_text(text, label.place);
    Shape shape{ids_.claim(label.id), std::move(part), nullptr, label.place.line};
    if (!empty() && scene_.shapes.back().attributes() == attributes) {
        shape.shared_attributes = scene_.shapes.back().shared_attributes;
    } else {
        shape.set_attributes(std::move(attributes));
    }
    scene_.shapes.push_back(std::move(shape));
}

void EditorScene::pass_over_layer(const std::string& layer, const Diagnostic& fault) {
    if (may_keep_layer(source_.options, layer)) throw Error(fault);
    add({layer, layer, {}, {fault.file, fault.line}}, stand_in_part({fault, true}), {});
    tolerate(fault);
}

void EditorScene::pass_over_shape(const ShapeLabel& label, const Properties& properties, const Diagnostic& fault) {
    // Such a layer's first fault speaks for the rest.
    if (!may_keep_layer(source_.options, label.layer)) throw Error(fault);
    add(label, stand_in_part({fault}), properties);
    // Choosing throws the fault of a stand-in that is asked for.
    Scene trial{.shapes = {scene_.shapes.back()}};
    ReadContext unheard;
    choose_shapes({source_.name, source_.folder, source_.options, unheard}, trial);
    tolerate(fault);
}

void EditorScene::tolerate(Diagnostic fault) {
    if (!tolerated_.insert(describe_place(fault) + describe_problem(fault)).second) return;
    fault.severity = Severity::warning;
    fault.message += "; no shape that was asked for depends on it";
    source_.context.warnings.push_back(std::move(fault));
}

void EditorScene::add_by_physics(const ShapeLabel& label, std::vector<PropertiedPart> parts,
                                 FunctionRef<Part(std::vector<Part>)> assemble) {
    struct Group {
        std::vector<Part> parts;
        Properties properties;
    };
    std::map<Properties, Group> groups;
    for (PropertiedPart& part : parts) {
        Group& group = groups[physics_of(part.properties)];
        if (group.parts.empty()) {
            group.properties = std::move(part.properties);
        } else {
            keep_common(group.properties, part.properties);
        }
        group.parts.push_back(std::move(part.part));
    }
    std::vector<Properties> keys;
    keys.reserve(groups.size());
    for (const auto& group : groups) keys.push_back(group.first);
    const std::vector<std::string> suffixes = group_suffixes(keys);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        Group& group = groups[keys[i]];
        // Members may spell the same physics differently, which leaves it out of what they share.
        if (physics_of(group.properties) != keys[i]) group.properties = overlaid(group.properties, keys[i]);
        ShapeLabel suffixed = label;
        suffixed.id += suffixes[i];
        if (!label.prototype.empty()) suffixed.prototype += suffixes[i];
        add(suffixed, assemble(std::move(group.parts)), group.properties);
    }
}

std::optional<Diagnostic> fault_of(FunctionRef<void()> read) try {
    read();
    return std::nullopt;
} catch (const Error& error) {
    if (error.diagnostic().code == "usage") throw;
    return error.diagnostic();
}

void spend_on(const Part& part, const SourceLocation& place, ReadContext& context) {
    if (const auto* compound = std::get_if<Compound>(&part.geometry)) {
        for (const Part& member : compound->parts) spend_on(member, place, context);
    }
    const auto* polygon = std::get_if<Polygon>(&part.geometry);
    const auto* line = std::get_if<Polyline>(&part.geometry);
    const std::size_t vertices = polygon != nullptr ? polygon->points.size()
                                 : line != nullptr  ? line->points.size()
                                                    : 0;
    context.spend_shapes(1 + vertices / limits::kVerticesPerGeneratedShape, place);
}

void spend_on(const Properties& properties, const SourceLocation& place, ReadContext& context) {
    std::size_t text = 0;
    for (const auto& [name, value] : properties) text += limits::kBytesPerProperty + name.size() + value.size();
    context.spend_text(text, place);
}

}  // namespace collide
