// Boolean operations and offsets, done by GEOS. Arguments are filled even-odd. Results are clean: rings with the inside
// on the left that never cross and touch only at shared vertices.
#pragma once

#include <vector>

#include "geometry/ring.hpp"

namespace collide {

// The rings of fill_even_odd.
Rings clean_rings(Rings rings);

Rings overlay_union(const std::vector<Rings>& areas);
Rings overlay_difference(const Rings& area, const Rings& removed);

// Grows the area by `radius` and shrinks it again, keeping corners sharp: fills what is narrower than twice `radius`.
Rings overlay_closing(const Rings& area, double radius);

}  // namespace collide
