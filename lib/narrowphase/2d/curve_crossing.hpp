// Two curves that change sides without any two of their segments clearly crossing: they meet at or beside joints, or
// run together for a while.
//
// Wherever a joint of one touches the other, each curve's two arms are taken, out to the next joints that are well
// away. If their tips stand clear of the other curve, the order of the arms tells. If one arm of each runs with the
// other, they are followed until they part. A curve that ends or forks there gives no crossing.
#pragma once

#include "narrowphase/2d/seams.hpp"

namespace collide {

std::optional<HiddenOverlap> find_curve_crossing(const CompositePair& pair, std::span<const TouchingPieces> touching,
                                                 double slack);

// Whether two arms that leave one point stay within `slack` of each other for as far as the shorter goes.
inline bool run_together(Vec2 p, Vec2 q, double slack) {
    return dot(p, q) > 0 && std::abs(cross(p, q)) <= slack * std::max(length(p), length(q));
}

}  // namespace collide
