// Points and directions in two and three dimensions.
#pragma once

#include <cmath>
#include <limits>

#include "platform/hints.hpp"

namespace collide {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <int D>
struct Vec;

template <>
struct Vec<2> {
    double x = 0;
    double y = 0;

    constexpr double operator[](int axis) const { return axis == 0 ? x : y; }
    constexpr double& operator[](int axis) { return axis == 0 ? x : y; }
    static constexpr Vec all(double value) { return {value, value}; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

template <>
struct Vec<3> {
    double x = 0;
    double y = 0;
    double z = 0;

    constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    static constexpr Vec all(double value) { return {value, value, value}; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

// Applies `combine` axis by axis.
template <int D, class Combine>
COLLIDE_ALWAYS_INLINE constexpr Vec<D> per_axis(Vec<D> a, Vec<D> b, Combine combine) {
    if constexpr (D == 2) {
        return {combine(a.x, b.x), combine(a.y, b.y)};
    } else {
        return {combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z)};
    }
}

template <int D>
constexpr Vec<D> operator+(Vec<D> a, Vec<D> b) {
    return per_axis(a, b, [](double p, double q) { return p + q; });
}
template <int D>
constexpr Vec<D> operator-(Vec<D> a, Vec<D> b) {
    return per_axis(a, b, [](double p, double q) { return p - q; });
}
template <int D>
constexpr Vec<D> scaled(Vec<D> a, Vec<D> factors) {
    return per_axis(a, factors, [](double p, double q) { return p * q; });
}
template <int D>
constexpr Vec<D> operator*(Vec<D> a, double factor) {
    return scaled(a, Vec<D>::all(factor));
}
template <int D>
constexpr Vec<D> operator/(Vec<D> a, double divisor) {
    return per_axis(a, Vec<D>::all(divisor), [](double p, double q) { return p / q; });
}
template <int D>
constexpr Vec<D> operator-(Vec<D> a) {
    return per_axis(a, a, [](double p, double) { return -p; });
}
template <int D>
constexpr Vec<D>& operator+=(Vec<D>& a, Vec<D> b) {
    return a = a + b;
}
template <int D>
constexpr Vec<D>& operator-=(Vec<D>& a, Vec<D> b) {
    return a = a - b;
}
template <int D>
constexpr Vec<D> lowest(Vec<D> a, Vec<D> b) {
    return per_axis(a, b, [](double p, double q) { return p < q ? p : q; });
}
template <int D>
constexpr Vec<D> highest(Vec<D> a, Vec<D> b) {
    return per_axis(a, b, [](double p, double q) { return p > q ? p : q; });
}

// By x, then y, then z.
template <int D>
constexpr bool operator<(Vec<D> a, Vec<D> b) {
    if (a.x != b.x) return a.x < b.x;
    if constexpr (D == 3) {
        if (a.y == b.y) return a.z < b.z;
    }
    return a.y < b.y;
}

template <int D>
constexpr double dot(Vec<D> a, Vec<D> b) {
    if constexpr (D == 2) {
        return a.x * b.x + a.y * b.y;
    } else {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
}
template <int D>
constexpr double length_squared(Vec<D> a) {
    return dot(a, a);
}
template <int D>
inline double length(Vec<D> a) {
    return std::sqrt(dot(a, a));
}
template <int D>
inline double distance(Vec<D> a, Vec<D> b) {
    return length(a - b);
}

// The greatest coordinate.
template <int D>
constexpr double largest(Vec<D> a) {
    const double of_two = a.x > a.y ? a.x : a.y;
    if constexpr (D == 3) return of_two > a.z ? of_two : a.z;
    return of_two;
}

// The greatest coordinate by size, which sets the rounding error of sums with `a`.
template <int D>
constexpr double magnitude(Vec<D> a) {
    return largest(highest(a, -a));
}

// The zero vector has no direction and gives +x, the direction that ties prefer.
template <int D>
inline Vec<D> normalized(Vec<D> a) {
    const double size = length(a);
    return size > 0 ? a / size : Vec<D>{1};
}

template <int D>
constexpr Vec<D> lerp(Vec<D> from, Vec<D> to, double t) {
    return from + (to - from) * t;
}

template <int D>
constexpr Vec<D> closest_on_segment(Vec<D> from, Vec<D> to, Vec<D> point) {
    const double along = dot(point - from, to - from);
    const double whole = length_squared(to - from);
    return along <= 0 ? from : along >= whole ? to : lerp(from, to, along / whole);
}

constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// "Left" is the side toward which +x turns to reach +y. A ring of positive area has its inside on the left, so
// right_of(edge) points out of it.
constexpr Vec2 left_of(Vec2 a) {
    return {-a.y, a.x};
}
constexpr Vec2 right_of(Vec2 a) {
    return {a.y, -a.x};
}

}  // namespace collide
