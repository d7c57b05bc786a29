// A quick stand-in for the diameter of a set of points.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "geometry/vec.hpp"

namespace collide {

// The farthest from the first point, and the farthest from that: at least half the diameter apart. There is a point.
template <int D>
std::pair<Vec<D>, Vec<D>> far_pair(std::span<const Vec<D>> points) {
    const auto farthest_from = [&](Vec<D> start) {
        return *std::ranges::max_element(points, {}, [&](Vec<D> point) { return length_squared(point - start); });
    };
    const Vec<D> one = farthest_from(points[0]);
    return {one, farthest_from(one)};
}

}  // namespace collide
