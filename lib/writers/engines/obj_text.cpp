// A 3D scene as Wavefront OBJ, in world coordinates, with an object for each shape. OBJ has no spheres or capsules, so
// each becomes a hull just outside it.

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

}  // namespace

std::string obj_text(const Baked& baked, const BakeOptions&) {
    std::string out;
    std::size_t vertices = 0;
    for (const Shape& shape : baked.scene.shapes) {
        out.append("o ").append(obj_name(shape.id)).append("\n");
        for (const PlacedMesh& placed_mesh : placed_meshes_of(shape.part)) {
            const PlacedMesh surface = surface_of(placed_mesh);
            append_obj_surface(out, surface, vertices);
            require_within_limit_3d(static_cast<double>(vertices += surface.points.size()));
        }
    }
    return out;
}

}  // namespace collide
