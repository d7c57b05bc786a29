#include "readers/godot/shapes/placing.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "geometry/tolerance.hpp"

namespace collide::godot {
namespace {

using Axes = std::array<Vec3, 3>;

constexpr std::array<std::pair<std::size_t, std::size_t>, 3> kAxisPairs = {{{0, 1}, {1, 2}, {0, 2}}};

// Without the last few bits, so that a scale of 2 that went through a turn is 2 again.
double to_twelve_places(double value) {
    constexpr double kPlaces = 1e12;
    return std::abs(value) < 1e-2 || std::abs(value) > 1e3 ? value : std::round(value * kPlaces) / kPlaces;
}

bool is_square(Vec3 a, Vec3 b, double slack) {
    return std::abs(dot(a, b)) <= slack * length(a) * length(b);
}

// The matrix is `turn` after `scale` after `first_turn`.
struct Factors {
    std::optional<Transform3> first_turn;
    Vec3 scale;
    Transform3 turn;
};

// Turns pairs of axes until all are at right angles, and gives the turn that undoes it.
Transform3 unskew(Axes& axes) {
    constexpr int kSweeps = 12;  // each one squares the error
    Axes turn{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
        for (const auto& [i, j] : kAxisPairs) {
            if (is_square(axes[i], axes[j], tolerance::kRounding)) continue;
            const double cotangent = (length_squared(axes[j]) - length_squared(axes[i])) / (2 * dot(axes[i], axes[j]));
            const Vec2 by = normalized(
                Vec2{std::abs(cotangent) + std::sqrt(1 + cotangent * cotangent), std::copysign(1.0, cotangent)});
            for (Axes* both : {&axes, &turn}) {
                const Vec3 first = (*both)[i];
                (*both)[i] = first * by.x - (*both)[j] * by.y;
                (*both)[j] = first * by.y + (*both)[j] * by.x;
            }
        }
    }
    return {{turn[0].x, turn[1].x, turn[2].x}, {turn[0].y, turn[1].y, turn[2].y}, {turn[0].z, turn[1].z, turn[2].z}};
}

// A quarter turn is written with -4.37114e-08 for 0.
Vec3 unit_axis(Vec3 axis) {
    axis = normalized(axis);
    for (int i = 0; i < 3; ++i) axis[i] = std::abs(axis[i]) < tolerance::kGodotDigits / 10 ? 0 : axis[i];
    return normalized(axis);
}

std::optional<Factors> factors_of(const Transform3& transform) {
    Axes axes{transform.x_axis, transform.y_axis, transform.z_axis};
    const double volume = determinant(transform);
    if (!(std::abs(volume) > tolerance::kParallel * length(axes[0]) * length(axes[1]) * length(axes[2])))
        return std::nullopt;
    Factors factors;
    for (const auto& [i, j] : kAxisPairs) {
        if (!factors.first_turn && !is_square(axes[i], axes[j], tolerance::kGodotDigits))
            factors.first_turn = unskew(axes);
    }
    for (int i = 0; i < 3; ++i) {
        double& scale = factors.scale[i] = to_twelve_places(length(axes[static_cast<std::size_t>(i)]));
        for (const double even : {factors.scale.y, factors.scale.x, 1.0}) {
            if (std::abs(scale - even) <= tolerance::kGodotDigits * even) scale = even;
        }
    }
    // A mirror goes on x, unless that would take a half turn as well.
    if (volume < 0) {
        const std::size_t mirrored = axes[0].x > 0 ? 1 : 0;
        axes[mirrored] = -axes[mirrored];
        factors.scale[static_cast<int>(mirrored)] *= -1;
    }
    const Vec3 x = unit_axis(axes[0]);
    const Vec3 z = unit_axis(cross(x, axes[1]));
    factors.turn = {x, cross(z, x), z};
    return factors;
}

double turn_about_z(const Transform3& turn) {
    return degrees_toward({turn.x_axis.x, turn.x_axis.y});
}

Rotation3 rotation_or_none(const Transform3& turn) {
    return turn == Transform3{} ? Rotation3{} : rotation_of(turn);
}

}  // namespace

double degrees_toward(Vec2 direction) {
    return to_twelve_places(std::atan2(direction.y + 0.0, direction.x) * (180 / std::numbers::pi));
}

Transform3 lifted(const Transform& transform) {
    const auto flat = [](Vec2 vector) { return Vec3{vector.x, vector.y, 0}; };
    return {flat(transform.x_axis), flat(transform.y_axis), {0, 0, 1}, flat(transform.origin)};
}

std::optional<Part> placed(Geometry geometry, const Transform& transform) {
    if (transform == Transform{.origin = transform.origin}) return Part{std::move(geometry), {transform.origin}};
    const std::optional<Factors> factors = factors_of(lifted(transform));
    if (!factors) return std::nullopt;
    if (factors->first_turn) {
        Compound wrapper;
        wrapper.parts.push_back({std::move(geometry), {.rotation = turn_about_z(*factors->first_turn)}});
        geometry = std::move(wrapper);
    }
    return Part{std::move(geometry),
                {transform.origin, turn_about_z(factors->turn), {factors->scale.x, factors->scale.y}}};
}

std::optional<Part> placed(Geometry3 geometry, const Transform3& transform) {
    const std::optional<Factors> factors = factors_of(transform);
    if (!factors) return std::nullopt;
    if (factors->first_turn)
        geometry = Compound{{part_3d(std::move(geometry), {.rotation = rotation_of(*factors->first_turn)})}};
    return part_3d(std::move(geometry), {transform.origin, rotation_or_none(factors->turn), factors->scale});
}

}  // namespace collide::godot
