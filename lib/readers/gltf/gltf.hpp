// glTF 2.0, as JSON or in its binary container: a shape for each node with a mesh or a collider, in a 3D scene with y
// up.
#pragma once

#include <string_view>

#include "readers/format.hpp"

namespace collide {

Evidence recognise_gltf(const JsonInput& input);
Scene read_gltf(const JsonInput& input, const Source& source);

bool is_glb(std::string_view bytes);
Scene read_glb(std::string_view bytes, const Source& source);

}  // namespace collide
