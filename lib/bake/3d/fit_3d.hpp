// A simple shape around a 3D one.
//
// The box is the smallest of those with a face against a face of the hull, each found by rotating calipers. The
// smallest sphere rests on at most four points: the one that sticks out furthest joins them until none does. A hull
// with too many vertices is replaced by a box whose worst corners are cut off one by one, or by a few of its own
// vertices pushed outward, whichever is smaller. Every fit holds the whole shape.
#pragma once

#include "bake/options.hpp"

namespace collide {

// In world coordinates; an empty part stays empty. `max_vertices` is for hulls, and 0 or at least 4.
Part fitted_3d(const Part& part, Fit fit, unsigned max_vertices = 0);

// Throws Error if the fit has no meaning in the scene's dimension.
void require_fit_for_dimensions(const Scene& scene, Fit fit);

}  // namespace collide
