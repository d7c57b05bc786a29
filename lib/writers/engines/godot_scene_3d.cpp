#include <cmath>
#include <vector>

#include "geometry/transform_3d.hpp"
#include "writers/engines/tscn_writer.hpp"

namespace collide {
namespace {

// The text lists the axes' x, then their y, then their z.
std::string godot_placement(const Transform3& frame, const TscnWriter& file) {
    if (frame == Transform3{}) return {};
    const auto [x, y, z, origin] = frame;
    const Vec3 rows[] = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, origin};
    return (file.is_version_4() ? "transform = Transform3D(" : "transform = Transform(") + godot_numbers<3>(rows) +
           ")\n";
}

// Godot 4's capsule stands along y and its height takes in the round ends; Godot 3's lies along z and its does not.
void add_godot_round(const Collider3& collider, TscnWriter& file) {
    const std::string radius = "radius = " + godot_number(collider.radius);
    const Vec3 along = collider.points.back() - collider.points.front();
    const Vec3 centre = collider.points.front() + along / 2;
    if (along == Vec3{}) return file.add_shape("SphereShape", radius, godot_placement({.origin = centre}, file));
    const Vec3 axis = normalized(along);
    const Vec3 first = normalized(cross(axis, std::abs(axis.z) < 0.5 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    const Transform3 frame = file.is_version_4() ? Transform3{first, axis, cross(first, axis), centre}
                                                 : Transform3{first, cross(axis, first), axis, centre};
    const double height = length(along) + (file.is_version_4() ? 2 * collider.radius : 0);
    file.add_shape("CapsuleShape", radius + "\nheight = " + godot_number(height), godot_placement(frame, file));
}

// Godot's front faces run clockwise.
void add_godot_triangles(const Collider3& collider, TscnWriter& file) {
    std::vector<Vec3> corners;
    corners.reserve(3 * collider.triangles.size());
    for (const auto& [a, b, c] : collider.triangles)
        corners.insert(corners.end(), {collider.points[a], collider.points[c], collider.points[b]});
    file.add_shape("ConcavePolygonShape",
                   "data = " + file.point_array<3>(corners) +
                       (file.is_version_4() ? "\nbackface_collision = true" : "\nmargin = 0.001"));
}

void add_godot_collider(const Collider3& collider, TscnWriter& file) {
    if (collider.radius > 0) return add_godot_round(collider, file);
    if (!collider.is_convex) return add_godot_triangles(collider, file);
    // Godot 3 grows a hull by its margin, which at the default would narrow a door by 8 cm.
    file.add_shape("ConvexPolygonShape", "points = " + file.point_array<3>(collider.points) +
                                             (file.is_version_4() ? "" : "\nmargin = 0.001"));
}

}  // namespace

void add_godot_nodes_3d(const Baked& baked, TscnWriter& file) {
    for (std::size_t i = 0; i < baked.bodies_3d.size(); ++i) {
        const EngineBody3& body = baked.bodies_3d[i];
        const std::string placement = godot_placement({.origin = body.origin}, file);
        if (body.is_marker) file.add_marker(baked.scene.shapes[i], placement, godot_vector(body.size));
        if (!body.colliders.empty()) file.add_body(baked.scene.shapes[i], placement);
        for (const Collider3& collider : body.colliders) add_godot_collider(collider, file);
    }
}

}  // namespace collide
