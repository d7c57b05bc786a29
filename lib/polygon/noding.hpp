// Makes rings meet only at shared vertices.
//
// Each pass puts a vertex into every edge that another edge crosses or that another vertex lies on. A crossing point
// is rounded, which bends both edges and may cause new crossings, so callers repeat passes until none is left. To make
// that end, a crossing within `snap` of an edge's end uses that end, and an edge bends to take in any vertex within
// `pull` of it, which turns edges that run almost along each other into the same edge. Rings stay closed throughout, so
// the even-odd area changes only by rounding.
#pragma once

#include <cstddef>
#include <vector>

#include "geometry/ring.hpp"

namespace collide {

// One pass. False, with the rings as they were, past limits::kSelfCrossings.
[[nodiscard]] bool split_where_edges_meet(Rings& rings, double snap, double pull);

// The vertices at which one run of the noded rings passes through another instead of touching it, in order of x, then
// y.
std::vector<Vec2> crossing_vertices(const Rings& rings);

// Whether the path p_before, centre, p_after passes through the path q_before, centre, q_after. Paths that share a
// direction do not.
bool paths_cross(Vec2 centre, Vec2 p_before, Vec2 p_after, Vec2 q_before, Vec2 q_after);

}  // namespace collide
