// A rectangle at any angle: the bound for what is long, thin and slanted, and so fills little of its Bounds2.
#pragma once

#include <cmath>
#include <functional>

#include "geometry/bounds.hpp"
#include "geometry/pieces.hpp"

namespace collide {

struct OrientedBox {
    Vec2 centre;
    Vec2 axis{1, 0};  // unit length
    Vec2 half_size;   // along the axis, and across it

    // How far it reaches from its centre along the unit `direction`.
    double reach(Vec2 direction) const {
        return half_size.x * std::abs(dot(axis, direction)) + half_size.y * std::abs(cross(axis, direction));
    }
    double area() const { return 4 * half_size.x * half_size.y; }
};

// Holds all within `radius` of the points, with room for rounding. It is narrow if they are, though not the smallest.
OrientedBox oriented_box_of(RingView points, double radius = 0);

inline OrientedBox grown(OrientedBox box, double margin) {
    box.half_size += Vec2::all(margin);
    return box;
}

inline OrientedBox moved(OrientedBox box, Vec2 by) {
    box.centre += by;
    return box;
}

// By the separating axis test: at most their distance, or minus their depth. What they hold is no closer.
inline double least_gap(const OrientedBox& a, const OrientedBox& b) {
    const Vec2 between = b.centre - a.centre;
    const auto beyond = [&](const OrientedBox& own, const OrientedBox& other) {
        return std::max(std::abs(dot(own.axis, between)) - own.half_size.x - other.reach(own.axis),
                        std::abs(cross(own.axis, between)) - own.half_size.y - other.reach(left_of(own.axis)));
    };
    return std::max(beyond(a, b), beyond(b, a));
}

// Whether the bounds of `items` cover `all`, which holds them, many times over. An OrientedTree may then be quicker.
template <class Items, class BoundsOf = std::identity>
bool lie_many_deep(const Items& items, const Bounds2& all, const BoundsOf& bounds_of_item = {}) {
    constexpr double kManyDeep = 32;
    const auto area = [](const Bounds2& box) { return box.empty() ? 0 : box.size().x * box.size().y; };
    double total = 0;
    for (const auto& item : items) total += area(std::invoke(bounds_of_item, item));
    return total > kManyDeep * area(all);
}

// Whether enough of the boxes fill so little of their bounds that an OrientedTree pays for itself.
bool many_are_slanted(std::span<const OrientedBox> boxes);

}  // namespace collide
