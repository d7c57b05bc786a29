#include "geometry/oriented_box.hpp"

#include <algorithm>

#include "geometry/far_pair.hpp"
#include "geometry/tolerance.hpp"

namespace collide {
namespace {

OrientedBox box_along(Vec2 direction, RingView points) {
    const Vec2 axis = length_squared(direction) > 0 ? normalized(direction) : Vec2{1, 0};
    Bounds2 turned;
    for (const Vec2 point : points) turned.add(Vec2{dot(axis, point - points[0]), cross(axis, point - points[0])});
    return {points[0] + axis * turned.centre().x + left_of(axis) * turned.centre().y, axis, turned.size() * 0.5};
}

}  // namespace

OrientedBox oriented_box_of(RingView points, double radius) {
    if (points.empty()) return {};
    Vec2 longest_step;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 step = points[i] - points[i - 1];
        if (length_squared(step) > length_squared(longest_step)) longest_step = step;
    }
    const auto [one, other] = far_pair<2>(points);
    const OrientedBox by_step = box_along(longest_step, points);
    const OrientedBox by_ends = box_along(other - one, points);
    const OrientedBox& box = by_step.area() <= by_ends.area() ? by_step : by_ends;
    return grown(box, radius + tolerance::rounding(magnitude(box.centre) + magnitude(box.half_size) + radius));
}

bool many_are_slanted(std::span<const OrientedBox> boxes) {
    constexpr std::ptrdiff_t kMany = 32;
    constexpr double kEmptiness = 8;
    return std::count_if(boxes.begin(), boxes.end(), [](const OrientedBox& box) {
               return 4 * box.reach({1, 0}) * box.reach({0, 1}) > kEmptiness * box.area();
           }) >= kMany;
}

}  // namespace collide
