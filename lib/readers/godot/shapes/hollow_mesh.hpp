// Triangles as a surface with no inside, which is what a ConcavePolygonShape3D is even when it is closed: a room that
// is made of one does not overlap its furniture. A closed patch of a mesh is solid, so the largest triangle of each
// goes into a second mesh, and both are open.
#pragma once

#include <span>

#include "scene/shapes_3d.hpp"

namespace collide::godot {

// Three corners for each triangle.
Geometry3 hollow_mesh(std::span<const Vec3> corners);

}  // namespace collide::godot
