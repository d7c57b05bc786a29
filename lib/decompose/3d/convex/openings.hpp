// Finds the openings of a solid, such as doors and windows, which hulls must not narrow.
//
// An opening is the space between two large flat faces that look straight at each other from well over the tolerance
// apart. It is marked by points just off those faces, away from anything else that stands there.
#pragma once

#include "decompose/3d/convex/cell.hpp"
#include "decompose/3d/convex/solid.hpp"

namespace collide::convex {

Points opening_marks(const Solid& solid, double limit);

}  // namespace collide::convex
