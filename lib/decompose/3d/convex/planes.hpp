// Where to cut a region.
//
// The candidates are one flat list: the planes of its own faces, planes through its reflex edges, and planes across the
// solid's axes and its own, through its vertices. Each is scored once, by the size of the hulls on its two sides. A
// dense region is scored on a wireframe whose near vertices are joined.
#pragma once

#include <vector>

#include "decompose/3d/convex/judge.hpp"
#include "decompose/3d/convex/region.hpp"

namespace collide::convex {

// Best first. Each divides the region's points; empty only if those are all but one point.
std::vector<Plane> ranked_planes(Judge& judge, const Region& region);

}  // namespace collide::convex
