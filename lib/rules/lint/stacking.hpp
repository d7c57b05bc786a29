// Shapes that add nothing: copies, and those that lie wholly inside others.
#pragma once

#include "rules/finding.hpp"
#include "rules/prepared_scene.hpp"

namespace collide {

// `group` holds like shapes. Later ones are judged first, and a reported shape covers no other, so deleting all that
// are reported leaves the same space filled.
Findings find_needless_shapes(const PreparedScene& prepared, const ShapeIndices& group);

}  // namespace collide
