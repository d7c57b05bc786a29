#include "readers/godot/layer_use.hpp"

#include "readers/godot/file_cache.hpp"
#include "readers/godot/text/field.hpp"
#include "readers/godot/tree/classes.hpp"
#include "support/paths.hpp"

namespace collide::godot {
namespace {

// `dimensions` is 0 where they are not known.
void add_bits(LayerUse& use, int dimensions, LayerUse::Bits bits) {
    for (const int each : {2, 3}) {
        if (dimensions != 0 && dimensions != each) continue;
        LayerUse::Bits& known = use.by_dimensions[each == 2 ? 0 : 1];
        known = {known.layers | bits.layers, known.masks | bits.masks};
    }
}

void add_node_layers(LayerUse& use, const File& file, const Section& node) {
    const std::string_view type = node.text("type");
    const NodeClass is = node_class(type, file.version(), 0);
    const Field layer(file, node.property("collision_layer"));
    const Field mask(file, node.property("collision_mask"));
    const bool collides = is.kind == NodeKind::body || is.kind == NodeKind::area || type == "GridMap" ||
                          type.starts_with("SoftBody") || node.property("use_collision") != nullptr ||
                          (is.kind == NodeKind::tiles && file.version() == 3);
    add_bits(use, is.dimensions,
             {collides || layer.exists() ? layer.bits() : 0, collides || mask.exists() ? mask.bits() : 0});
}

// A tile set's physics layers, and the values that an animation gives to a layer.
void add_resource_layers(LayerUse& use, const File& file, const Section& resource) {
    for (const Property& property : resource.properties) {
        const Field field(file, &property);
        if (field.name.starts_with("physics_layer_") && field.name.ends_with("/collision_layer"))
            add_bits(use, 2, {field.bits(), 0});
        if (!field.name.starts_with("tracks/") || !field.name.ends_with("/path") ||
            !field.text().ends_with(":collision_layer")) {
            continue;
        }
        const Field keys(file, resource.property(property.name.substr(0, property.name.rfind('/')) + "/keys"));
        for (const Field& value : keys["values"].items()) add_bits(use, 0, {value.bits(), 0});
    }
}

void add_file_layers(LayerUse& use, const File& file) {
    const Document& document = *file.document;
    // Godot 4 saves a project's files anew only one by one, but Godot 3 opens none of Godot 4's.
    use.is_godot_3 = use.is_godot_3 && document.version == 3;
    for (const Section& node : document.nodes) add_node_layers(use, file, node);
    for (const auto& [id, section] : document.internal) add_resource_layers(use, file, section);
    add_resource_layers(use, file, document.resource);
    // Whatever collides in a binary or an imported scene is most likely on the first layer.
    for (const auto& [id, section] : document.external) {
        if (section.text("type") == "PackedScene" && !section.text("path").ends_with(".tscn")) add_bits(use, 0, {1, 1});
    }
}

}  // namespace

LayerUse find_layer_use(const std::string& folder, FileCache& files) {
    LayerUse use{.is_godot_3 = true};
    for (const std::string& name : find_files(folder, "**/*.{tscn,tres,escn}")) {
        const std::string path = path_from(folder, name);
        try {
            add_file_layers(use, {path, {}, files.document(path)});
        } catch (const Error&) {
            continue;  // reading it as an input says what is wrong
        }
    }
    return use;
}

}  // namespace collide::godot
