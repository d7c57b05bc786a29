#include "readers/godot/shapes/forms.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "support/input.hpp"

namespace collide::godot {
namespace {

Form outline_form(const Field& field, bool filled) {
    Ring points = field.points<2>();
    const std::size_t count = points.size();
    if (count < (filled ? 3 : 2)) return {NoForm{"has a polygon with too few points"}, field};
    return {filled ? Geometry(Polygon{std::move(points)}) : Polyline{std::move(points), count > 2}, field, {}, count};
}

// Segments that follow on from each other become one line.
Form segments_form(const Field& field) {
    const Ring ends = field.points<2>();
    if (ends.size() % 2 != 0) field.expected("two points for each segment");
    if (ends.empty()) return {NoForm{"has a shape with no segments"}, field};
    Compound lines;
    for (std::size_t i = 0; i < ends.size();) {
        Polyline line{{ends[i]}};
        for (; i < ends.size() && ends[i] == line.points.back(); i += 2) line.points.push_back(ends[i + 1]);
        line.closed = line.points.size() > 3 && line.points.back() == line.points.front();
        if (line.closed) line.points.pop_back();
        lines.parts.push_back({std::move(line)});
    }
    return {lines.parts.size() == 1 ? std::move(lines.parts[0].geometry) : std::move(lines), field, {}, ends.size()};
}

Form shape_form(std::string_view type, const Fields& fields, int version) {
    if (type == "RectangleShape2D") {
        Field size;
        const Geometry box = Box{box_size<2>(fields, {20, 20}, size)};
        return {box, size};
    }
    if (type == "CircleShape2D") return {Geometry(Circle{fields["radius"].length(10)}), fields["radius"]};
    if (type == "CapsuleShape2D") {
        const auto [radius, between] = capsule_size(fields, version, {10, version == 3 ? 20.0 : 10.0});
        return {between == 0 ? Geometry(Circle{radius}) : Capsule{{0, -between / 2}, {0, between / 2}, radius},
                fields["radius"], fields["height"]};
    }
    if (type == "SegmentShape2D") {
        return {Geometry(Segment{fields.vector<2>("a", {}), fields.vector<2>("b", {0, 10})}),
                fields[fields["b"].exists() ? "b" : "a"]};
    }
    if (type == "SeparationRayShape2D" || type == "RayShape2D")
        return {Geometry(Segment{{}, {0, fields["length"].number(20)}}), fields["length"]};
    if (type == "WorldBoundaryShape2D" || type == "LineShape2D") {
        const Vec2 normal = fields.vector<2>("normal", {0, -1});
        const Field distance = fields[type == "LineShape2D" ? "d" : "distance"];
        return {HalfSpace{{normal.x, normal.y, 0}, distance.number(0)}, distance};
    }
    if (type == "ConvexPolygonShape2D") return outline_form(fields["points"], true);
    if (type == "ConcavePolygonShape2D") return segments_form(fields["segments"]);
    return {
        NoForm{fmt::format("has a {}, which is no 2D shape that is known, so it is left out", excerpt(type)), false}};
}

}  // namespace

CapsuleSize capsule_size(const Fields& fields, int version, CapsuleSize fallback) {
    if (version == 3) return {fields["radius"].length(fallback.radius), fields["height"].length(fallback.between)};
    double radius = fallback.radius;
    double height = fallback.between + 2 * radius;
    for (const Field& field : fields.all) {
        if (field.name == "radius") {
            radius = field.length(radius);
            height = std::max(height, 2 * radius);
        } else if (field.name == "height") {
            height = field.length(height);
            radius = std::min(radius, height / 2);
        } else if (field.name == "mid_height") {
            height = field.length(0) + 2 * radius;
        }
    }
    return {radius, height - 2 * radius};
}

Form resource_form(const Resource& resource, const Fields& fields, int dimensions) {
    if (resource.is_unseen())
        return {
            NoForm{fmt::format("has the shape {}, which is not a text file, so it is left out", resource.path), false}};
    if (!resource.is_readable()) return {NoForm{"has no shape"}};
    Form form = (dimensions == 2 ? shape_form : shape_form_3d)(resource.type, fields, resource.file->version());
    form.in_3d = dimensions == 3;
    return form;
}

Form polygon_form(const Fields& fields) {
    return outline_form(fields["polygon"], fields["build_mode"].integer(0, 0, 1) == 0);
}

}  // namespace collide::godot
