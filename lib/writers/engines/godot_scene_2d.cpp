#include <numbers>

#include "scene/roles.hpp"
#include "writers/engines/tscn_writer.hpp"

namespace collide {
namespace {

std::string godot_position(Vec2 position) {
    return "position = " + godot_vector(position) + "\n";
}

void add_godot_piece(const Piece& piece, TscnWriter& file) {
    if (piece.size() > 2)
        return file.add_shape("ConvexPolygonShape", "points = " + file.point_array<2>(piece.vertices));
    if (piece.radius == 0) return;
    const std::string radius = "radius = " + godot_number(piece.radius);
    if (piece.size() == 1) return file.add_shape("CircleShape", radius, godot_position(piece.vertices[0]));
    // A capsule stands along y. Godot 4's height takes in the round ends, and Godot 3's does not.
    const Vec2 along = piece.vertices[1] - piece.vertices[0];
    const double height = length(along) + (file.is_version_4() ? 2 * piece.radius : 0);
    const Ring axes{right_of(normalized(along)), normalized(along), piece.vertices[0] + along / 2};
    file.add_shape("CapsuleShape", radius + "\nheight = " + godot_number(height),
                   "transform = Transform2D(" + godot_numbers<2>(axes) + ")\n");
}

void add_godot_body(const Shape& shape, const EngineBody& body, TscnWriter& file) {
    file.add_body(shape, body.origin == Vec2{} ? "" : godot_position(body.origin));
    // A one-way shape blocks along its own y axis, so it must not be turned as a capsule is.
    const bool one_way = role_of(shape.attributes()) == Role::one_way;
    const Pieces pieces = one_way ? without_capsules(body.geometry.pieces) : body.geometry.pieces;
    for (std::size_t i = 0; i < pieces.size(); ++i) add_godot_piece(pieces[i], file);
    std::vector<Vec2> ends = segment_ends(body.geometry);
    for (const Ring& loop : body.geometry.loops) {
        for (std::size_t i = 0; i < loop.size(); ++i)
            ends.insert(ends.end(), {loop[i], loop[next_index(i, loop.size())]});
    }
    if (!one_way && !ends.empty()) file.add_shape("ConcavePolygonShape", "segments = " + file.point_array<2>(ends));
    // Bodies fall through a concave shape that is one-way.
    for (std::size_t i = 0; one_way && i < ends.size(); i += 2)
        file.add_shape("SegmentShape", "a = " + godot_vector(ends[i]) + "\nb = " + godot_vector(ends[i + 1]));
}

}  // namespace

void add_godot_nodes_2d(const Baked& baked, TscnWriter& file) {
    for (std::size_t i = 0; i < baked.bodies.size(); ++i) {
        if (baked.bodies[i].geometry.size() > 0) add_godot_body(baked.scene.shapes[i], baked.bodies[i], file);
    }
    for (const EngineMarker& marker : baked.markers) {
        std::string placement = marker.centre == Vec2{} ? "" : godot_position(marker.centre);
        if (marker.rotation != 0)
            placement += "rotation = " + godot_number(marker.rotation * std::numbers::pi / 180) + "\n";
        file.add_marker(baked.scene.shapes[marker.shape], placement, godot_vector(marker.size));
    }
}

}  // namespace collide
