#include "rules/finding.hpp"

#include <cmath>

#include <fmt/core.h>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

double to_thousandths(double value) {
    return std::round(value * 1000) / 1000 + 0.0;
}

std::string spoken_list(Vec3 values, int dimensions, std::string_view separator) {
    std::string text = spoken(values.x);
    for (int axis = 1; axis < dimensions; ++axis) text.append(separator).append(spoken(values[axis]));
    return text;
}

}  // namespace

Finding file_finding(const std::string& file, std::string code, std::string message) {
    return {{.severity = Severity::error, .code = std::move(code), .message = std::move(message), .file = file}};
}

Finding shape_finding(const Scene& scene, std::size_t shape, std::string code, std::string message) {
    return {about_shape(scene, scene.shapes[shape], file_finding({}, std::move(code), std::move(message)).diagnostic)};
}

void locate(Finding& finding, Vec3 position, int dimensions) {
    finding.diagnostic.position.resize(dimensions);
    for (int axis = 0; axis < dimensions; ++axis) finding.diagnostic.position[axis] = to_thousandths(position[axis]);
}

std::string spoken(double value) {
    if (std::abs(value) < tolerance::kPrintedZero) return "0";
    return std::abs(value) < 0.1 ? fmt::format("{:.3g}", value) : fmt::format("{:.15g}", to_thousandths(value));
}

std::string spoken_vector(Vec3 vector, int dimensions) {
    return '(' + spoken_list(vector, dimensions, ", ") + ')';
}

std::string spoken_size(Vec3 size, int dimensions) {
    return spoken_list(size, dimensions, " x ");
}

}  // namespace collide
