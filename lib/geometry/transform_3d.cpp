#include "geometry/transform_3d.hpp"

#include <algorithm>
#include <array>

#include "geometry/tolerance.hpp"
#include "geometry/transform.hpp"

namespace collide {
namespace {

Transform3 turned_by_angles(Vec3 degrees) {
    if (degrees == Vec3{}) return {};
    const Vec2 x = direction_at(degrees.x);
    const Vec2 y = direction_at(degrees.y);
    const Vec2 z = direction_at(degrees.z);
    const Transform3 about_x{{1, 0, 0}, {0, x.x, x.y}, {0, -x.y, x.x}};
    const Transform3 about_y{{y.x, 0, -y.y}, {0, 1, 0}, {y.y, 0, y.x}};
    const Transform3 about_z{{z.x, z.y, 0}, {-z.y, z.x, 0}, {0, 0, 1}};
    return about_z * (about_y * about_x);
}

// Scaling by the largest component first makes quarter turns exact however many digits they were written with.
Transform3 turned_by_quaternion(Vec3 v, double w) {
    const double size = std::max(magnitude(v), std::abs(w));
    v = v / size;
    w /= size;
    const double whole = length_squared(v) + w * w;
    const auto turned = [&](Vec3 axis) { return axis + cross(v, cross(v, axis) + axis * w) * 2 / whole; };
    return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
}

}  // namespace

Transform3 to_transform_3d(const Placement3& placement) {
    const Rotation3& rotation = placement.rotation;
    const Transform3 turn =
        rotation.w ? turned_by_quaternion(rotation.xyz, *rotation.w) : turned_by_angles(rotation.xyz);
    const Vec3 scale = placement.scale;
    return {turn.x_axis * scale.x, turn.y_axis * scale.y, turn.z_axis * scale.z, placement.position};
}

// Each row is the quaternion times four of one of its components; the largest component gives the most precise row.
Rotation3 rotation_of(const Transform3& frame) {
    const auto [x, y, z, origin] = frame;
    const std::array<std::array<double, 4>, 4> rows{{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                                     {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                                     {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                                     {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i) best = rows[i][i] > rows[best][best] ? i : best;
    const std::array<double, 4>& row = rows[best];
    const double size = 2 * std::sqrt(row[best]);
    return {Vec3{row[0], row[1], row[2]} / size, row[3] / size};
}

std::optional<double> uniform_scale(const Transform3& transform) {
    const auto [x, y, z, origin] = transform;
    const double squared = length_squared(x);
    const double slack = tolerance::rounding(3 * squared);
    if (magnitude(Vec3{dot(x, y), dot(y, z), dot(z, x)}) > slack ||
        magnitude(Vec2{length_squared(y) - squared, length_squared(z) - squared}) > slack) {
        return std::nullopt;
    }
    // A pure turn must leave a radius exactly as it was written.
    return std::abs(squared - 1) <= slack ? 1 : std::sqrt(squared);
}

Vec3 perpendicular_to(Vec3 direction) {
    const Vec3 unit = normalized(direction);
    const bool along_x = magnitude(Vec2{unit.y, unit.z}) <= tolerance::kParallel;
    return normalized(cross(cross(unit, along_x ? Vec3{0, 1, 0} : Vec3{1, 0, 0}), unit));
}

}  // namespace collide
