// Godot 4's and Godot 3's text scenes and resources, as they were saved. Failures throw Error.
#pragma once

#include <string_view>

#include "readers/context.hpp"

namespace collide {

bool looks_like_godot(std::string_view text);

Scene read_godot(std::string_view text, const Source& source);

}  // namespace collide
