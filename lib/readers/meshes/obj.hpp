// Wavefront OBJ: one mesh for each group, or for those of an object that are closed only together, in a 3D scene with y
// up.
#pragma once

#include <string_view>

#include "readers/context.hpp"

namespace collide {

// Whether the first statement is one of OBJ's, and either a vertex follows or all the others are too.
bool looks_like_obj(std::string_view text);

Scene read_obj(std::string_view text, const Source& source);

}  // namespace collide
