#include "readers/common/matrix_factors.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

using Axes = std::array<Vec3, 3>;

constexpr std::array<std::pair<std::size_t, std::size_t>, 3> kAxisPairs = {{{0, 1}, {1, 2}, {0, 2}}};

bool is_square(Vec3 a, Vec3 b, double slack) {
    return std::abs(dot(a, b)) <= slack * length(a) * length(b);
}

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
Vec3 unit_axis(Vec3 axis, double slack) {
    axis = normalized(axis);
    for (int i = 0; i < 3; ++i) axis[i] = std::abs(axis[i]) < slack / 10 ? 0 : axis[i];
    return normalized(axis);
}

}  // namespace

double to_twelve_places(double value) {
    constexpr double kPlaces = 1e12;
    return std::abs(value) < 1e-2 || std::abs(value) > 1e3 ? value : std::round(value * kPlaces) / kPlaces;
}

std::optional<MatrixFactors> factors_of(const Transform3& transform, double slack) {
    Axes axes{transform.x_axis, transform.y_axis, transform.z_axis};
    const double volume = determinant(transform);
    const Vec3 lengths{length(axes[0]), length(axes[1]), length(axes[2])};
    // The length of a very short axis underflows.
    const double box = lengths.x * lengths.y * lengths.z;
    if (box == 0 || !(std::abs(volume) > tolerance::kParallel * box)) return std::nullopt;
    MatrixFactors factors;
    for (const auto& [i, j] : kAxisPairs) {
        if (!factors.first_turn && !is_square(axes[i], axes[j], slack)) factors.first_turn = unskew(axes);
    }
    for (int i = 0; i < 3; ++i) {
        double& scale = factors.scale[i] = to_twelve_places(length(axes[static_cast<std::size_t>(i)]));
        for (const double even : {factors.scale.y, factors.scale.x, 1.0}) {
            if (std::abs(scale - even) <= slack * even) scale = even;
        }
    }
    // A mirror goes on x, unless that would take a half turn as well.
    if (volume < 0) {
        const std::size_t mirrored = axes[0].x > 0 ? 1 : 0;
        axes[mirrored] = -axes[mirrored];
        factors.scale[static_cast<int>(mirrored)] *= -1;
    }
    const Vec3 x = unit_axis(axes[0], slack);
    const Vec3 z = unit_axis(cross(x, axes[1]), slack);
    factors.turn = {x, cross(z, x), z};
    return factors;
}

std::optional<Part> placed_by_matrix(Geometry3 geometry, const Transform3& transform, double slack) {
    const std::optional<MatrixFactors> factors = factors_of(transform, slack);
    if (!factors) return std::nullopt;
    if (factors->first_turn)
        geometry = Compound{{part_3d(std::move(geometry), {.rotation = rotation_of(*factors->first_turn)})}};
    const Rotation3 rotation = factors->turn == Transform3{} ? Rotation3{} : rotation_of(factors->turn);
    return part_3d(std::move(geometry), {transform.origin, rotation, factors->scale});
}

}  // namespace collide
