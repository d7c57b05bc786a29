// Puts a part where a matrix says. A placement only scales, turns and moves, so a skewed part goes inside a compound:
// any matrix is a turn, then a scale and another turn (its singular values, by Jacobi's rotations). Godot writes six
// digits, so a matrix that is that close to having no skew, or an even scale, is taken to have none, or one.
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
