// The properties that shapes carry: their body's, or their tile's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "readers/editor_scene.hpp"
#include "readers/godot/tree/tree.hpp"

namespace collide::godot {

struct Traits {
    std::string layer = "none";
    Properties properties;
    std::vector<ValueSource> sources;

    // Notes where a value is written, if it is.
    void trace(std::string aspect, const Field& field);

    // `layer`, `layers`, `collision_layer` and `collision_mask`.
    void set_layers(const Field& bits, const Field& mask, const Settings& settings, int dimensions);

    // `friction` and `restitution`, where they are given; and the same from a reference to a PhysicsMaterial.
    void set_surface(const Field& friction, const Field& bounce);
    void set_material(const Field& reference, Loader& loader);
};

// `name`, `class`, `groups`, `scene`, and metadata.
Traits node_traits(const Tree& tree, NodeIndex index);

// Those, and `body`, its layers and material, and what an area has.
Traits body_traits(const Tree& tree, NodeIndex index, Loader& loader);

// Adds metadata or a tile's custom data, unless it is more than a flag, a number or text, or its name would be taken
// for something that Godot itself decides, such as `sensor`.
void add_users_property(Properties& properties, std::string_view name, const Value& value);

}  // namespace collide::godot
