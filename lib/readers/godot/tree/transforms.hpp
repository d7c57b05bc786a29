// Where nodes are.
#pragma once

#include <string_view>

#include "readers/godot/tree/tree.hpp"

namespace collide::godot {

// A scene tile has a field of this name, which points to its layer's cells.
inline constexpr std::string_view kCellField = "(cell)";

// Whether the property is part of a node's own transform.
bool is_transform_property(std::string_view name);

// The parent whose transform the node's own is relative to. kNoNode under a node that has none, and for a node that
// is `top_level`, unless it is a collision shape: those always go with their body.
NodeIndex transform_parent(const Tree& tree, NodeIndex index);

// Sets every node's global transform from its fields.
void place_nodes(Tree& tree);

// Where the node's place is written: in the outermost file that moves it, as near to it as may be. Absent if none does.
Field placing_field(const Tree& tree, NodeIndex index);

}  // namespace collide::godot
