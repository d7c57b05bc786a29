// Placing 3D geometry.
#pragma once

#include <optional>

#include "geometry/vec.hpp"

namespace collide {

// Kept as it was written, so that a scene can be written back without rounding.
struct Rotation3 {
    Vec3 xyz;                 // degrees about the fixed x, then y, then z axis
    std::optional<double> w;  // if set, xyz and w are a quaternion of any length but 0

    friend bool operator==(const Rotation3&, const Rotation3&) = default;
};

// Applied in the order scale, rotation, position.
struct Placement3 {
    Vec3 position;
    Rotation3 rotation;
    Vec3 scale{1, 1, 1};  // negative mirrors

    friend bool operator==(const Placement3&, const Placement3&) = default;
};

// An affine map: what any chain of placements amounts to.
struct Transform3 {
    Vec3 x_axis{1, 0, 0};
    Vec3 y_axis{0, 1, 0};
    Vec3 z_axis{0, 0, 1};
    Vec3 origin;

    friend bool operator==(const Transform3&, const Transform3&) = default;
};

Transform3 to_transform_3d(const Placement3& placement);

// The quaternion that turns the axes onto those of `frame`, which are perpendicular, right-handed and of length 1.
Rotation3 rotation_of(const Transform3& frame);

constexpr Vec3 apply_to_direction(const Transform3& transform, Vec3 direction) {
    return transform.x_axis * direction.x + transform.y_axis * direction.y + transform.z_axis * direction.z;
}

constexpr Vec3 apply(const Transform3& transform, Vec3 point) {
    return apply_to_direction(transform, point) + transform.origin;
}

// `inner` first, then `outer`.
constexpr Transform3 operator*(const Transform3& outer, const Transform3& inner) {
    return {apply_to_direction(outer, inner.x_axis), apply_to_direction(outer, inner.y_axis),
            apply_to_direction(outer, inner.z_axis), apply(outer, inner.origin)};
}

// The factor on volumes; negative for a mirror.
constexpr double determinant(const Transform3& transform) {
    return dot(transform.x_axis, cross(transform.y_axis, transform.z_axis));
}

// The factor on lengths, if the transform keeps spheres round.
std::optional<double> uniform_scale(const Transform3& transform);

// Of the unit vectors at right angles to `direction`, the one that ties prefer.
Vec3 perpendicular_to(Vec3 direction);

}  // namespace collide
