// Closed axis-aligned boxes. The default one is empty.
#pragma once

#include <algorithm>

#include "geometry/vec.hpp"

namespace collide {

template <int D>
struct Bounds {
    Vec<D> min = Vec<D>::all(kInfinity);
    Vec<D> max = Vec<D>::all(-kInfinity);

    constexpr bool empty() const { return min.x > max.x; }
    constexpr Vec<D> size() const { return max - min; }
    constexpr Vec<D> centre() const { return (min + max) * 0.5; }
    constexpr void add(Vec<D> point) { add(Bounds{point, point}); }
    constexpr void add(const Bounds& other) {
        min = lowest(min, other.min);
        max = highest(max, other.max);
    }
    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

using Bounds2 = Bounds<2>;
using Bounds3 = Bounds<3>;

template <int D>
constexpr Bounds<D> bounds_between(Vec<D> a, Vec<D> b) {
    return {lowest(a, b), highest(a, b)};
}

template <class Points>
constexpr auto bounds_of(const Points& points) {
    decltype(bounds_between(*std::begin(points), *std::begin(points))) bounds;
    for (const auto& point : points) bounds.add(point);
    return bounds;
}

template <int D>
constexpr Bounds<D> grown(const Bounds<D>& bounds, double margin) {
    return {bounds.min - Vec<D>::all(margin), bounds.max + Vec<D>::all(margin)};
}

template <int D>
constexpr Bounds<D> moved(const Bounds<D>& bounds, Vec<D> by) {
    return {bounds.min + by, bounds.max + by};
}

// Everything that `bounds` passes over on its way.
template <int D>
constexpr Bounds<D> swept(const Bounds<D>& bounds, Vec<D> by) {
    return {bounds.min + lowest(by, Vec<D>{}), bounds.max + highest(by, Vec<D>{})};
}

// The translations of `b` that make it meet `a`.
template <int D>
constexpr Bounds<D> difference(const Bounds<D>& a, const Bounds<D>& b) {
    return {a.min - b.max, a.max - b.min};
}

template <int D>
constexpr bool intersects(const Bounds<D>& a, const Bounds<D>& b) {
    return largest(highest(a.min - b.max, b.min - a.max)) <= 0;
}

template <int D>
constexpr bool contains(const Bounds<D>& outer, const Bounds<D>& inner) {
    return largest(highest(outer.min - inner.min, inner.max - outer.max)) <= 0;
}

template <int D>
constexpr bool contains(const Bounds<D>& bounds, Vec<D> point) {
    return contains(bounds, Bounds<D>{point, point});
}

template <int D>
constexpr double distance_squared(const Bounds<D>& a, const Bounds<D>& b) {
    return length_squared(highest(highest(a.min - b.max, b.min - a.max), Vec<D>{}));
}

template <int D>
constexpr double magnitude(const Bounds<D>& bounds) {
    return largest(highest(-bounds.min, bounds.max));
}

// A closed range of a parameter.
struct Interval {
    double low = 0;
    double high = 0;

    constexpr bool empty() const { return !(low <= high); }
};

inline constexpr Interval kEmptyInterval{kInfinity, -kInfinity};

// The part of `range` for which `by * t` lies in `bounds`.
template <int D>
constexpr Interval times_inside(const Bounds<D>& bounds, Vec<D> by, Interval range) {
    for (int axis = 0; axis < D; ++axis) {
        if (by[axis] == 0) {
            if (bounds.min[axis] > 0 || bounds.max[axis] < 0) return kEmptyInterval;
            continue;
        }
        const double at_min = bounds.min[axis] / by[axis];
        const double at_max = bounds.max[axis] / by[axis];
        range.low = std::max(range.low, std::min(at_min, at_max));
        range.high = std::min(range.high, std::max(at_min, at_max));
    }
    return range;
}

}  // namespace collide
