// The pixels behind a Godot scene's shapes, as it was saved or at a moment of an animation.
#pragma once

#include <string_view>

#include "readers/images/sprite.hpp"

namespace collide {

// Empty for a resource. Throws Error.
SpriteFinder godot_sprites(std::string_view text, const Source& source);

}  // namespace collide
