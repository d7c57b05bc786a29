// The area that polygons, circles and capsules cover together, exactly.
//
// A capsule is a box and two discs. Discs that overlap are parted along the lines through their crossings (a power
// diagram), so each counts only within its own convex cell, less what the polygons cover there. No step depends on
// whether outlines touch or cross; of equal discs, the first counts.
#pragma once

#include "geometry/pieces.hpp"

namespace collide {

// `area` is clean. `simple` holds points, circles, segments and capsules.
double covered_area(const Rings& area, const Pieces& simple);

}  // namespace collide
