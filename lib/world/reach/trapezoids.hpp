// Cuts what obstacles leave free into trapezoids with upright sides, and finds where those sides meet.
//
// A trapezoid is split until nothing reaches into it. An obstacle that spans it from left to right parts it into what
// is above and what is below; with no such obstacle it is split upright, at a median corner. What is buried in a pile
// is dropped with the first obstacle that covers it, so hidden crossings are never found.
//
// No step depends on the others having rounded alike: each only moves a corner by rounding, within its parent. So the
// result is right for obstacles that differ from the given ones by far less than their inset, whatever coincides.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "world/reach/obstacles.hpp"

namespace collide {

struct Trapezoid {
    double left = 0;
    double right = 0;
    Interval at_left;  // y
    Interval at_right;

    // Its extent in y, a share of the way from left to right.
    Interval at_share(double t) const {
        return {at_left.low + (at_right.low - at_left.low) * t, at_left.high + (at_right.high - at_left.high) * t};
    }
    Interval at(double x) const { return x == right ? at_right : at_share((x - left) / (right - left)); }

    // With the inside on the left. Some may be equal.
    std::array<Vec2, 4> corners() const {
        return {{{left, at_left.low}, {right, at_right.low}, {right, at_right.high}, {left, at_left.high}}};
    }
    Bounds2 bounds() const {
        return {{left, std::min(at_left.low, at_right.low)}, {right, std::max(at_left.high, at_right.high)}};
    }
};

// The stretch of an upright side that two trapezoids share.
struct Portal {
    std::uint32_t left;
    std::uint32_t right;
};

struct Trapezoids {
    std::vector<Trapezoid> cells;  // neighbours in this list are mostly near each other
    std::vector<Portal> portals;   // those on one side of a cell are consecutive, in ascending y
};

// `noise` is the rounding error in `frame`. Throws Error past limits::kReachSteps or kReachCells.
Trapezoids free_trapezoids(const Obstacles& obstacles, const Bounds2& frame, double noise);

}  // namespace collide
