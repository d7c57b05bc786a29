// How far the surfaces of 3D pieces stick out of a cover, with nothing left to sampling.
//
// A face is cut into convex patches until each is known to be near enough. It is if its corners are near one piece of
// the cover, since the distance to a piece is convex; if its centre is near, or deep inside, by more than its radius;
// or if its centre is inside and no face of the cover crosses it. A cut follows a plane of the nearest piece where it
// can, so that an exact fit ends in few steps, and else halves the patch. A segment is a patch with two corners, and a
// round piece counts as a hull just inside it.
#pragma once

#include <span>

#include "narrowphase/3d/body.hpp"
#include "rules/world_shape.hpp"

namespace collide {

// The greater of `known` and the true overhang, within tolerance::kSurfacePrecision; one below `allowed` may be left
// unmeasured. Throws Error past limits::kOverhangSteps, unless the overhang is over `allowed` by then.
Overhang surface_overhang(std::span<const Polytope> pieces, const in_3d::Composite& cover, double allowed,
                          Overhang known);

}  // namespace collide
