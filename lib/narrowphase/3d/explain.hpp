// The separating axis test in 3D, shown in full instead of stopping at the first gap.
#pragma once

#include "narrowphase/2d/explain.hpp"
#include "narrowphase/3d/body.hpp"

namespace collide::in_3d {

// The axes of the limits::kExplainedPairs pairs of pieces that matter most.
PieceTrials<3> try_axes(const Body& a, const Body& b);

}  // namespace collide::in_3d
