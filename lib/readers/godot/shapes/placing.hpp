// Puts a part where one of Godot's matrices says, which it writes with six digits.
#pragma once

#include <optional>

#include "scene/shapes_3d.hpp"

namespace collide::godot {

// From +x toward +y, rounded so that C libraries agree.
double degrees_toward(Vec2 direction);

// The same map in the plane z = 0.
Transform3 lifted(const Transform& transform);

// Nothing if the matrix flattens everything.
std::optional<Part> placed(Geometry geometry, const Transform& transform);
std::optional<Part> placed(Geometry3 geometry, const Transform3& transform);

}  // namespace collide::godot
