// Upright rectangles in a list for each role: for Arcade physics, bump and the like.
#include <array>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "scene/roles.hpp"
#include "writers/engines/engine_text.hpp"

namespace collide {
namespace {

void append_rect(std::string& out, const Bounds2& bounds) {
    out += fmt::format(R"(,"x":{},"y":{},"width":{},"height":{})", measured(bounds.min.x), measured(bounds.min.y),
                       measured(bounds.size().x), measured(bounds.size().y));
}

void append_marker_rect(std::string& out, const EngineMarker& marker) {
    append_rect(out, {marker.centre - marker.size / 2, marker.centre + marker.size / 2});
}

}  // namespace

const char* unsupported_by_rects(const Piece& piece) {
    if (piece.radius > 0) return piece.size() == 1 ? "circle" : "capsule";
    if (piece.size() < 3) return piece.size() == 1 ? "point" : "line";
    for (std::size_t i = 0; i < piece.size(); ++i) {
        const Vec2 edge = piece.vertices[next_index(i, piece.size())] - piece.vertices[i];
        if (edge.x != 0 && edge.y != 0) return "slanted edge";
    }
    return nullptr;
}

std::string rects_json(const Baked& baked, const BakeOptions& options) {
    std::array<std::string, kRoleNames.size()> lists;
    for (std::size_t i = 0; i < baked.bodies.size(); ++i) {
        const Shape& shape = baked.scene.shapes[i];
        std::string& list = lists[static_cast<std::size_t>(role_of(shape.attributes()))];
        std::string rest = ",\"physics\":" + physics_json(shape.attributes());
        append_attributes(rest, shape.attributes());
        const Pieces& pieces = baked.bodies[i].geometry.pieces;
        for (std::size_t k = 0; k < pieces.size(); ++k) {
            append_json_string(list += list.empty() ? "\n{\"id\":" : ",\n{\"id\":", shape.id);
            append_rect(list, piece_bounds(pieces[k]));
            list += rest + '}';
        }
    }
    std::string out = fmt::format(R"({{"format":"collide-rects/1","y_axis":"{}")",
                                  engine_y_axis(options) == YAxis::up ? "up" : "down");
    for (const Role role : {Role::solid, Role::one_way, Role::sensor}) {
        const std::string& list = lists[static_cast<std::size_t>(role)];
        out += fmt::format(",\n\"{}\":[{}{}]", role_name(role), list, list.empty() ? "" : "\n");
    }
    return out + ",\n\"marker\":" + markers_json(baked, append_marker_rect) + "}\n";
}

}  // namespace collide
