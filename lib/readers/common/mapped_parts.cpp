#include "readers/common/mapped_parts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "geometry/bounds.hpp"

namespace collide {
namespace {

Vec2 unsigned_size(Vec2 vector) {
    return highest(vector, -vector);
}

Placement as_tile_placement(const Transform& transform) {
    const double degrees = std::round(std::atan2(transform.x_axis.y, transform.x_axis.x) * 180 / std::numbers::pi);
    const Vec2 along = direction_at(degrees);
    return {transform.origin, degrees, {dot(along, transform.x_axis), cross(along, transform.y_axis)}};
}

}  // namespace

Transform translation_by(Vec2 by) {
    return {.origin = by};
}

Transform scaling_by(Vec2 factors) {
    return {{factors.x, 0}, {0, factors.y}, {}};
}

Ring mapped_ring(RingView points, const Transform& transform) {
    Ring result;
    result.reserve(points.size());
    for (const Vec2 point : points) result.push_back(apply(transform, point));
    return result;
}

Part mapped_ellipse(Vec2 size, const Transform& transform) {
    if (size.x == 0 || size.y == 0) return mapped_box(size, transform);
    const Transform unit = transform * translation_by(size / 2) * scaling_by(size / 2);
    const Vec2 reach_x{unit.x_axis.x, unit.y_axis.x};
    const Vec2 reach_y{unit.x_axis.y, unit.y_axis.y};
    if (const std::optional<double> radius = uniform_scale(unit)) return {Circle{*radius}, {unit.origin}};
    if (dot(reach_x, reach_y) == 0) return {Ellipse{{length(reach_x), length(reach_y)}}, {unit.origin}};
    return {Polygon{mapped_ring(circle_outline({}, 1), unit)}};
}

Part mapped_capsule(Vec2 size, const Transform& transform) {
    const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    const Vec2 half = unsigned_size(size) / 2 - Vec2::all(radius);
    if (radius == 0 || half == Vec2{}) return mapped_ellipse(size, transform);
    const Ring ends{size / 2 - half, size / 2 + half};
    if (const std::optional<double> scale = uniform_scale(transform)) {
        return {Capsule{apply(transform, ends[0]), apply(transform, ends[1]), radius * *scale}};
    }
    return {Polygon{mapped_ring(rounded_outline(ends, radius), transform)}};
}

Part mapped_box(Vec2 size, const Transform& transform) {
    const Vec2 across = transform.x_axis * size.x;
    const Vec2 down = transform.y_axis * size.y;
    const Vec2 origin = transform.origin;
    if (across == Vec2{} && down == Vec2{}) return {Point{}, {origin}};
    if (across == Vec2{} || down == Vec2{}) return {Segment{{}, across + down, true}, {origin}};
    if ((across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0)) {
        return {Rect{unsigned_size(across + down)}, {origin + lowest(across + down, Vec2{})}};
    }
    return {Polygon{{origin, origin + across, origin + across + down, origin + down}}};
}

Part mapped_with_tile(const Part& part, const Transform& transform) {
    const Transform whole = transform * to_transform(part.placement);
    const Geometry& geometry = part.geometry;
    if (const auto* rect = std::get_if<Rect>(&geometry)) return mapped_box(rect->size, whole);
    if (const auto* box = std::get_if<Box>(&geometry))
        return mapped_box(box->size, whole * translation_by(-box->size / 2));
    if (const auto* circle = std::get_if<Circle>(&geometry))
        return mapped_ellipse(Vec2::all(2 * circle->radius), whole * translation_by(Vec2::all(-circle->radius)));
    if (const auto* line = std::get_if<Polyline>(&geometry))
        return {Polyline{mapped_ring(line->points, whole), line->closed}};
    if (const auto* line = std::get_if<Segment>(&geometry))
        return {Segment{apply(whole, line->a), apply(whole, line->b)}};
    if (const auto* polygon = std::get_if<Polygon>(&geometry)) {
        Polygon result{mapped_ring(polygon->points, whole)};
        for (const Ring& hole : polygon->holes) result.holes.push_back(mapped_ring(hole, whole));
        return {std::move(result)};
    }
    return {Compound{{Part{Compound{{part}}, as_tile_placement(transform)}}}};
}

bool fills_cell(const Part& part, Vec2 cell) {
    if (const auto* rect = std::get_if<Rect>(&part.geometry))
        return rect->size == cell && part.placement == Placement{};
    const auto* polygon = std::get_if<Polygon>(&part.geometry);
    return polygon != nullptr && polygon->points.size() == 4 && part.placement == Placement{} &&
           bounds_of(polygon->points) == Bounds2{{}, cell} && std::abs(signed_area(polygon->points)) == cell.x * cell.y;
}

}  // namespace collide
