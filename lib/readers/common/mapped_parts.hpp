// Shapes taken through an affine map. Rects, ellipses and capsules stay what they are unless the map slants them; then
// they become polygons.
#pragma once

#include "scene/shapes_2d.hpp"

namespace collide {

Transform translation_by(Vec2 by);
Transform scaling_by(Vec2 factors);

Ring mapped_ring(RingView points, const Transform& transform);

// Each fills the box 0..size. The result's placement is only a position.
Part mapped_box(Vec2 size, const Transform& transform);
Part mapped_ellipse(Vec2 size, const Transform& transform);
Part mapped_capsule(Vec2 size, const Transform& transform);

// Any part through what is done to a tile: a scale, then mirrors and a turn of whole degrees, then a move. The result's
// placement is only a position.
Part mapped_with_tile(const Part& part, const Transform& transform);

// Whether the part is exactly the box 0..cell.
bool fills_cell(const Part& part, Vec2 cell);

}  // namespace collide
