#include <cmath>

#include <fmt/core.h>

#include "readers/godot/shapes/forms.hpp"
#include "readers/godot/shapes/hollow_mesh.hpp"
#include "scene/limits.hpp"
#include "support/input.hpp"

namespace collide::godot {
namespace {

Form cylinder_form(const Fields& fields, int version) {
    const double radius = fields["radius"].length(version == 3 ? 1 : 0.5);
    const double half = fields["height"].length(2) / 2;
    Hull hull;
    for (const Vec2 point : circle_outline({}, 1)) {
        for (const double y : {-half, half}) hull.points.push_back({point.x * radius, y, point.y * radius});
    }
    const std::size_t count = hull.points.size();
    return {Geometry3(std::move(hull)), fields["radius"], fields["height"], count};
}

Form triangles_form(const Field& field) {
    const std::vector<Vec3> corners = field.points<3>();
    if (corners.size() % 3 != 0) field.expected("three points for each triangle");
    if (corners.empty()) return {NoForm{"has a shape with no triangles"}, field};
    return {hollow_mesh(corners), field, {}, corners.size(), true};
}

// A unit grid, centred. A height that is not a number makes a hole.
Form height_map_form(const Fields& fields) {
    const auto width = static_cast<std::uint32_t>(fields["map_width"].integer(2, 1, limits::kExpandedVertices3));
    const auto depth = static_cast<std::uint32_t>(fields["map_depth"].integer(2, 1, limits::kExpandedVertices3));
    const Field data = fields["map_data"];
    const std::string what = fmt::format("{} by {} heights", width, depth);
    std::span<const double> heights = data.any_numbers(1, what);
    static constexpr std::array<double, 4> kFlat{};
    if (!data.exists()) heights = kFlat;
    if (heights.size() != std::size_t{width} * depth)
        (data.exists() ? data : fields[width == 2 ? "map_depth" : "map_width"])
            .location()
            .fail("bad-value", "expected map_data to hold " + what);
    auto mesh = std::make_shared<MeshData>();
    for (std::uint32_t z = 0; z < depth; ++z) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const double height = heights[z * width + x];
            if (std::abs(height) > limits::kCoordinate) data.expected("finite heights");
            mesh->vertices.push_back({x - (width - 1) / 2.0, std::isnan(height) ? 0 : height, z - (depth - 1) / 2.0});
        }
    }
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (std::isnan(heights[a] + heights[b] + heights[c])) return;
        mesh->corners.insert(mesh->corners.end(), {a, b, c});
        mesh->end_face();
    };
    for (std::uint32_t at = 0; at + width < heights.size(); ++at) {
        if ((at + 1) % width == 0) continue;
        add(at, at + width, at + 1);
        add(at + 1, at + width, at + width + 1);
    }
    const std::size_t count = mesh->corners.size();
    if (count == 0) return {NoForm{"has a height map with no cells"}, data};
    return {Geometry3(Mesh{std::move(mesh)}), data, {}, count, true};
}

}  // namespace

Form shape_form_3d(std::string_view type, const Fields& fields, int version) {
    const std::string_view stem = type.substr(0, type.size() - (type.ends_with("3D") ? 2 : 0));
    const double unit = version == 3 ? 2 : 1;  // the size of a default shape
    if (stem == "BoxShape") {
        Field size;
        const Geometry3 box = Box3{box_size(fields, Vec3::all(unit), size)};
        return {box, size};
    }
    if (stem == "SphereShape") return {Geometry3(Sphere{fields["radius"].length(unit / 2)}), fields["radius"]};
    if (stem == "CapsuleShape") {
        const auto [radius, between] = capsule_size(fields, version, {unit / 2, 1});
        const Vec3 end = version == 3 ? Vec3{0, 0, between / 2} : Vec3{0, between / 2, 0};
        return {between == 0 ? Geometry3(Sphere{radius}) : Capsule3{Vec3{} - end, end, radius}, fields["radius"],
                fields["height"]};
    }
    if (stem == "CylinderShape") return cylinder_form(fields, version);
    if (stem == "SeparationRayShape" || stem == "RayShape")
        return {Geometry3(Segment3{{}, {0, 0, fields["length"].number(1)}}), fields["length"]};
    if (stem == "WorldBoundaryShape" || stem == "PlaneShape") {
        const std::span<const double> plane = fields["plane"].numbers(4, "Plane(x, y, z, d)");
        return {plane.empty() ? HalfSpace{{0, 1, 0}} : HalfSpace{{plane[0], plane[1], plane[2]}, plane[3]},
                fields["plane"]};
    }
    if (stem == "ConvexPolygonShape") {
        Hull hull{fields["points"].points<3>()};
        const std::size_t count = hull.points.size();
        if (count == 0) return {NoForm{"has a shape with no points"}};
        return {Geometry3(std::move(hull)), fields["points"], {}, count};
    }
    if (stem == "ConcavePolygonShape") return triangles_form(fields["data"]);
    if (stem == "HeightMapShape") return height_map_form(fields);
    return {
        NoForm{fmt::format("has a {}, which is no 3D shape that is known, so it is left out", excerpt(type)), false}};
}

Form polygon_form_3d(const Fields& fields) {
    const Ring ring = fields["polygon"].points<2>();
    if (ring.size() < 3) return {NoForm{"has a polygon with too few points"}};
    const double half = fields["depth"].length(1) / 2;
    const auto count = static_cast<std::uint32_t>(ring.size());
    auto prism = std::make_shared<MeshData>();
    for (const double z : {-half, half}) {
        for (const Vec2 point : ring) prism->vertices.push_back({point.x, point.y, z});
    }
    for (std::uint32_t i = 0; i < count; ++i) prism->corners.push_back(count - 1 - i);
    prism->end_face();
    for (std::uint32_t i = 0; i < count; ++i) prism->corners.push_back(count + i);
    prism->end_face();
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t next = (i + 1) % count;
        prism->corners.insert(prism->corners.end(), {i, next, count + next, count + i});
        prism->end_face();
    }
    return {Geometry3(Mesh{std::move(prism)}), fields["polygon"], fields["depth"], 2 * ring.size()};
}

}  // namespace collide::godot
