#include "writers/obj_file.hpp"

#include <algorithm>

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

void append_obj_surface(std::string& out, const Lump& surface, std::size_t vertices_before) {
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

std::string obj_text(const Scene& scene) {
    std::string out;
    std::size_t vertices = 0;
    for (const Shape& shape : scene.shapes) {
        out.append("o ").append(obj_name(shape.id)).append("\n");
        for (const Lump& lump : lumps_of(shape.part)) {
            const Lump surface = surface_of(lump);
            append_obj_surface(out, surface, vertices);
            require_solids_within_limit(static_cast<double>(vertices += surface.points.size()));
        }
    }
    return out;
}

}  // namespace collide
