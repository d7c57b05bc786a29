// Makes hulls fewer, with each still proved close enough.
#pragma once

#include <cstddef>

#include "decompose/3d/convex/cutting.hpp"

namespace collide::convex {

// Joins neighbours two at a time, first those whose joint hull adds least.
void merge_covers(Judge& judge, Covers& covers);

// Drops each hull, smallest first, whose regions its neighbours hold or can grow to hold, if need be once those are
// cut up among them. Stops after about `steps`.
void share_out_covers(Judge& judge, Covers& covers, std::size_t steps);

}  // namespace collide::convex
