// What Godot's node classes mean for collision, under their names in both versions.
#pragma once

#include <cstdint>
#include <string_view>

namespace collide::godot {

enum class NodeKind : std::uint8_t {
    other,
    body,
    area,
    shape,    // CollisionShape2D and 3D
    polygon,  // CollisionPolygon2D and 3D
    marker,
    tiles,
    animation_player,
    unseen  // it comes from a binary or an imported scene, so its class is not known
};

struct NodeClass {
    NodeKind kind = NodeKind::other;
    int dimensions = 0;  // of its transform; 0 for one that has none, where its children start afresh
    bool may_be_control = false;
};

// A class that is not known, such as a Control or an extension's, has the dimensions `otherwise`.
NodeClass node_class(std::string_view type, int version, int otherwise);

}  // namespace collide::godot
