// A 3D scene as Wavefront OBJ, in world coordinates, with an object for each shape.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace collide {

// OBJ has no spheres or capsules, so each becomes a hull just outside it.
std::string obj_text(const Scene& scene);

}  // namespace collide
