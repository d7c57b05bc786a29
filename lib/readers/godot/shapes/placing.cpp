#include "readers/godot/shapes/placing.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "geometry/tolerance.hpp"
#include "readers/common/matrix_factors.hpp"

namespace collide::godot {
namespace {

double turn_about_z(const Transform3& turn) {
    return degrees_toward({turn.x_axis.x, turn.x_axis.y});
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
    const std::optional<MatrixFactors> factors = factors_of(lifted(transform), tolerance::kGodotDigits);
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
    return placed_by_matrix(std::move(geometry), transform, tolerance::kGodotDigits);
}

}  // namespace collide::godot
