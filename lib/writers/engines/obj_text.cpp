// A 3D scene as Wavefront OBJ, in world coordinates, with an object for each shape, or for each of the hulls that it
// was cut into. OBJ has no spheres or capsules, so each becomes a hull just outside it. A marker is a point at the
// centre of its bounds.
#include <algorithm>

#include <fmt/core.h>

#include "bake/bake.hpp"
#include "decompose/3d/flatten.hpp"
#include "json/writing.hpp"

namespace collide {
namespace {

// A name must stay one statement, and many importers end it at a space or take # for a comment.
std::string obj_name(std::string name) {
    const auto is_unsafe = [](char c) { return static_cast<unsigned char>(c) <= ' ' || c == '\\' || c == '#'; };
    std::replace_if(name.begin(), name.end(), is_unsafe, '_');
    return name;
}

void append_obj_surface(std::string& out, const PlacedMesh& surface, std::size_t vertices_before) {
    for (const Vec3 point : surface.points) {
        out += 'v';
        for (int axis = 0; axis < 3; ++axis) append_exact(out += ' ', point[axis]);
        out += '\n';
    }
    for (const std::vector<std::uint32_t>& face : surface.faces) {
        out += face.size() == 1 ? 'p' : face.size() == 2 ? 'l' : 'f';
        for (const std::uint32_t corner : face) out.append(" ").append(std::to_string(vertices_before + corner + 1));
        out += '\n';
    }
}

PlacedMesh centre_point(const PlacedMeshes& meshes) {
    Bounds3 bounds;
    for (const PlacedMesh& mesh : meshes) bounds.add(grown(bounds_of(mesh.points), mesh.radius));
    PlacedMesh point;
    point.points = {bounds.centre()};
    point.faces = {{0}};
    return point;
}

}  // namespace

std::string obj_text(const Baked& baked, const BakeOptions& options) {
    std::string out;
    std::size_t vertices = 0;
    for (const Shape& shape : baked.scene.shapes) {
        const PlacedMeshes meshes = placed_meshes_of(shape.part);
        const bool is_marker = shape.attributes().role == Role::marker;
        const bool by_hull = options.convex && !is_marker;
        if (!by_hull) out += fmt::format("o {}\n", obj_name(shape.id));
        if (is_marker && !meshes.empty()) {
            append_obj_surface(out, centre_point(meshes), vertices++);
            continue;
        }
        std::size_t number = 0;
        for (const PlacedMesh& placed_mesh : meshes) {
            if (by_hull) out += fmt::format("o {}_{:02}\n", obj_name(shape.id), ++number);
            const PlacedMesh surface = surface_of(placed_mesh);
            append_obj_surface(out, surface, vertices);
            require_within_limit_3d(static_cast<double>(vertices += surface.points.size()));
        }
    }
    return out;
}

}  // namespace collide
