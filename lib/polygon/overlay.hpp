// The union of many overlapping areas, by GEOS. It joins neighbours first, so the crossings deep inside a pile are
// never found.
#pragma once

#include <vector>

#include "geometry/ring.hpp"

namespace collide {

// Each area is filled even-odd. The result is clean: rings with the inside on the left that never cross and touch only
// at shared vertices.
Rings overlay_union(const std::vector<Rings>& areas);
Rings overlay_intersection(const Rings& a, const Rings& b);
Rings overlay_difference(const Rings& a, const Rings& b);

}  // namespace collide
