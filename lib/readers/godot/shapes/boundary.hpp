// A world boundary has no end, so a box stands for it. One side lies on the boundary, and the others are so far beyond
// the rest of the scene that no shape's shortest way out is through them. Its size is a power of two, which an edit
// elsewhere seldom changes.
#pragma once

#include <optional>
#include <vector>

#include "geometry/bounds.hpp"
#include "readers/godot/shapes/forms.hpp"

namespace collide::godot {

// A box round the part, not always the smallest; z is 0 in 2D.
Bounds3 rough_bounds(const Part& part);

// Nothing if it has no normal, or the transform flattens it.
std::optional<Part> boundary_part(const HalfSpace& half, const Transform3& transform, const Bounds3& others,
                                  int dimensions);

}  // namespace collide::godot
