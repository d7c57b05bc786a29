// Godot keeps one radius for a round shape, so under an uneven scale it does not collide as it is drawn.
#pragma once

#include <string_view>

#include "readers/godot/traits.hpp"

namespace collide::godot {

// Gives such a shape the property `uneven_scale`, its longest axis over its shortest, and the source `scale`.
void mark_uneven_scale(const Tree& tree, NodeIndex index, std::string_view shape_type, Traits& traits);

}  // namespace collide::godot
