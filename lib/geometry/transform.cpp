#include "geometry/transform.hpp"

#include <array>
#include <numbers>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

constexpr std::array<double, 19> kInverseFactorials = [] {
    std::array<double, 19> values{};
    double factorial = 1;
    for (std::size_t n = 0; n < values.size(); ++n) {
        values[n] = 1 / factorial;
        factorial *= static_cast<double>(n + 1);
    }
    return values;
}();

// Taylor series; up to 45 degrees the first term left out is below 1e-19.
Vec2 direction_near_x(double degrees) {
    if (degrees == 0) return {1, 0};
    if (std::abs(degrees) == 30) return {std::numbers::sqrt3 / 2, std::copysign(0.5, degrees)};
    if (std::abs(degrees) == 45) return {std::numbers::sqrt2 / 2, std::copysign(std::numbers::sqrt2 / 2, degrees)};
    const double radians = degrees * (std::numbers::pi / 180);
    const double square = radians * radians;
    const double fourth = square * square;
    // Terms are paired off (Estrin's scheme), so that they need not wait for each other.
    const auto term = [](std::size_t n) { return Vec2{kInverseFactorials[n], kInverseFactorials[n - 1]}; };
    const auto two_from = [&](std::size_t n) { return term(n) - term(n + 2) * square; };
    const auto four_from = [&](std::size_t n) { return two_from(n) + two_from(n + 4) * fourth; };
    const Vec2 tail = four_from(4) + four_from(12) * (fourth * fourth);
    return {1 - square * (0.5 - square * tail.x), radians - radians * square * tail.y};
}

}  // namespace

Vec2 direction_at(double degrees) {
    if (std::abs(degrees) > 360) degrees = std::fmod(degrees, 360);
    const int quarters = static_cast<int>(degrees / 90 + 4.5) - 4;
    const Vec2 rest = direction_near_x(degrees - 90.0 * quarters);
    const std::array<Vec2, 4> turned{rest, left_of(rest), -rest, right_of(rest)};
    return turned[static_cast<std::size_t>(quarters & 3)] + Vec2{};  // adding zero clears a negative zero
}

Transform to_transform(const Placement& placement) {
    const Vec2 turn = placement.rotation == 0 ? Vec2{1, 0} : direction_at(placement.rotation);
    return {turn * placement.scale.x, left_of(turn) * placement.scale.y, placement.position};
}

std::optional<double> uniform_scale(const Transform& transform) {
    const double x_squared = length_squared(transform.x_axis);
    const double y_squared = length_squared(transform.y_axis);
    const double slack = tolerance::rounding(x_squared + y_squared);
    if (std::abs(x_squared - y_squared) > slack || std::abs(dot(transform.x_axis, transform.y_axis)) > slack) {
        return std::nullopt;
    }
    // A pure turn must leave a radius exactly as it was written.
    return std::abs(x_squared - 1) <= slack ? 1 : std::sqrt(x_squared);
}

}  // namespace collide
