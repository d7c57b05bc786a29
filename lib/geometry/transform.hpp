// Placing 2D geometry.
#pragma once

#include <optional>

#include "geometry/vec.hpp"

namespace collide {

// Applied in the order scale, rotation, position.
struct Placement {
    Vec2 position;
    double rotation = 0;  // degrees, from +x toward +y
    Vec2 scale{1, 1};     // negative mirrors

    friend bool operator==(const Placement&, const Placement&) = default;
};

// An affine map: what any chain of placements amounts to.
struct Transform {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin;

    friend bool operator==(const Transform&, const Transform&) = default;
};

// (cos, sin). Exact at multiples of 90 degrees, and the same bits on every CPU, which the C library's are not.
Vec2 direction_at(double degrees);

Transform to_transform(const Placement& placement);

constexpr Vec2 apply_to_direction(const Transform& transform, Vec2 direction) {
    return transform.x_axis * direction.x + transform.y_axis * direction.y;
}

constexpr Vec2 apply(const Transform& transform, Vec2 point) {
    return apply_to_direction(transform, point) + transform.origin;
}

// `inner` first, then `outer`.
constexpr Transform operator*(const Transform& outer, const Transform& inner) {
    return {apply_to_direction(outer, inner.x_axis), apply_to_direction(outer, inner.y_axis),
            apply(outer, inner.origin)};
}

// The factor on areas; negative for a mirror.
constexpr double determinant(const Transform& transform) {
    return cross(transform.x_axis, transform.y_axis);
}

// The factor on lengths, if the transform keeps circles round.
std::optional<double> uniform_scale(const Transform& transform);

}  // namespace collide
