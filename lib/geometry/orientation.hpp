// The exact orientation test, and the exact tests built on it. Doubles decide when their error bound allows;
// otherwise the determinant is summed without rounding (Shewchuk, "Adaptive Precision Floating-Point Arithmetic").
#pragma once

#include "geometry/tolerance.hpp"
#include "geometry/vec.hpp"

namespace collide {

// Twice the signed area of abc, with the right sign and nearly full precision however thin the triangle.
double exact_area(Vec2 a, Vec2 b, Vec2 c);

// +1 if c is left of the line from a to b, -1 if right, 0 if on it.
inline int orientation(Vec2 a, Vec2 b, Vec2 c) {
    const double left = (b.x - a.x) * (c.y - a.y);
    const double right = (b.y - a.y) * (c.x - a.x);
    double area = left - right;
    if (std::abs(area) < tolerance::kOrientationFilter * (std::abs(left) + std::abs(right))) [[unlikely]] {
        area = exact_area(a, b, c);
    }
    return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

// orientation(a, b, c) > 0, in fewer steps.
inline bool is_left_turn(Vec2 a, Vec2 b, Vec2 c) {
    const double left = (b.x - a.x) * (c.y - a.y);
    const double right = (b.y - a.y) * (c.x - a.x);
    if (std::abs(left - right) < tolerance::kOrientationFilter * std::abs(left + right)) [[unlikely]] {
        return exact_area(a, b, c) > 0;
    }
    return left > right;
}

// For collinear points: whether `point` lies between the ends and is neither.
constexpr bool strictly_between(Vec2 from, Vec2 to, Vec2 point) {
    return (from < point && point < to) || (to < point && point < from);
}

// Whether the segments pass through each other at a point inside both.
inline bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return orientation(a, b, c) * orientation(a, b, d) < 0 && orientation(c, d, a) * orientation(c, d, b) < 0;
}

// Whether the closed segments share a point.
bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

// Where crossing segments cross, to rounding even when they are nearly parallel.
Vec2 crossing_point(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

// Orders the directions from `centre` by angle, starting at +x and turning left.
inline bool angle_less(Vec2 centre, Vec2 a, Vec2 b) {
    const auto second_half = [&](Vec2 p) { return p.y < centre.y || (p.y == centre.y && p.x < centre.x); };
    return second_half(a) != second_half(b) ? second_half(b) : orientation(centre, a, b) > 0;
}

}  // namespace collide
