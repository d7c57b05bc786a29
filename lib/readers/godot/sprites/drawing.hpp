// What one Sprite2D or AnimatedSprite2D draws, or Godot 3's Sprite or AnimatedSprite. Failures throw Error.
#pragma once

#include <optional>

#include "readers/godot/tree/tree.hpp"
#include "readers/images/sprite.hpp"

namespace collide::godot {

bool is_sprite(const Node& node);
bool is_animated_sprite(const Node& node);

// Whether the property has a say in which pixels a sprite draws, or where.
bool is_sprite_property(std::string_view name);

// In the scene's coordinates; nothing if it draws nothing. Choosing an animation goes back to its first frame, unless
// `frame_is_keyed`.
std::optional<Cutout> drawn_by(const Node& node, bool frame_is_keyed, Loader& loader);

}  // namespace collide::godot
