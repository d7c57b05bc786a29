// A world shape of either dimension, as it looks in a view. A 2D one is only ever seen from the front.
#pragma once

#include "render/picture.hpp"
#include "render/views_3d.hpp"
#include "rules/world_shape.hpp"

namespace collide {

Bounds2 seen_bounds(const Bounds3& bounds, const View3& view);

// What lies within `window`.
Contours seen_outline(const WorldShape& world_shape, const View3& view, const Bounds2& window);

// What it covers, with the inside on the left. Nothing past limits::kPiecesUnitedInPicture.
Rings seen_area(const WorldShape& world_shape, const View3& view);

// Rings that wind round each point of `window` as these do, and stay in it.
Rings cropped_rings(const Rings& rings, const Bounds2& window);

// A 3D one's faces, in one colour.
std::vector<Facet> seen_facets(const WorldShape& world_shape, const View3& view);

}  // namespace collide
