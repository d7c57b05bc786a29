// The smallest simple shape around a placed one.
//
// The smallest box has a side along an edge of the hull, so rotating calipers try them all. The smallest circle rests
// on at most three discs: the one that sticks out furthest joins them until none does. A hull around round parts is a
// polygon just outside them.
#pragma once

#include "bake/options.hpp"
#include "geometry/bounds.hpp"

namespace collide {

// `bounds` is measured along `axis` and to the left of it. An OrientedBox's centre and size would round the corners.
struct FittedBox {
    Vec2 axis{1, 0};
    Bounds2 bounds;
};

// By area. `convex` is a ring as convex_hull gives it.
FittedBox smallest_box(RingView convex);

// With the inside on the left; fewer than four if the box is flat.
Ring box_corners(const FittedBox& box);

// `scene` with each shape replaced by its fit, in world coordinates. Empty shapes stay empty.
Scene fit_scene(const Scene& scene, Fit fit);

}  // namespace collide
