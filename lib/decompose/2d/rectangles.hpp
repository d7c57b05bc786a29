// Cuts an area whose edges all run along the axes into the fewest rectangles (Lipski and others; Ohtsuki).
//
// Every reflex corner needs a cut, and a chord between two of them serves both. Horizontal and vertical chords that
// meet form a bipartite graph, whose largest independent set is the best choice of chords. Its vertical chords become
// walls; a sweep along y then cuts sideways from every other reflex corner to the next wall, which includes the
// horizontal ones. Holes need no special case, and a pinch is two convex corners.
#pragma once

#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/ring.hpp"

namespace collide {

bool is_rectilinear(const Rings& area);

// Both take clean rings with the inside on the left. Past limits::kChordCrossings the first gives what the second does.
std::vector<Bounds2> fewest_rectangles(const Rings& area);

// The sweep alone: horizontal cuts only.
std::vector<Bounds2> row_rectangles(const Rings& area);

}  // namespace collide
