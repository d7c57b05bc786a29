#include "readers/gltf/colliders.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/ring.hpp"
#include "geometry/tolerance.hpp"
#include "geometry/transform.hpp"
#include "scene/limits.hpp"
#include "support/disjoint_sets.hpp"

namespace collide::gltf {
namespace {

// Whether the triangles close up, and none has a vertex in front of it. A large mesh is taken not to, which loses only
// its faces.
bool is_convex_solid(const MeshData& mesh) {
    if (mesh.vertices.size() > limits::kConvexColliderVertices || mesh.face_count() + 4 != 2 * mesh.vertices.size())
        return false;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> reversed;
    for (std::size_t i = 0; i < mesh.face_count(); ++i) {
        const std::span<const std::uint32_t> face = mesh.face(i);
        const Vec3 corner = mesh.vertices[face[0]];
        const Vec3 normal = cross(mesh.vertices[face[1]] - corner, mesh.vertices[face[2]] - corner);
        const auto is_ahead = [&](Vec3 vertex) { return dot(vertex - corner, normal) > 0; };
        const auto is_behind = [&](Vec3 vertex) { return dot(vertex - corner, normal) < 0; };
        if (std::ranges::any_of(mesh.vertices, is_ahead) || std::ranges::none_of(mesh.vertices, is_behind))
            return false;
        for (std::size_t k = 0; k < 3; ++k) {
            edges.emplace_back(face[k], face[(k + 1) % 3]);
            reversed.emplace_back(face[(k + 1) % 3], face[k]);
        }
    }
    std::sort(edges.begin(), edges.end());
    std::sort(reversed.begin(), reversed.end());
    return edges == reversed;
}

Geometry3 hull_of_each_shell(const MeshData& mesh) {
    DisjointSets shells(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.corners.size(); ++i) shells.join(mesh.corners[i], mesh.corners[i - i % 3]);
    std::map<std::size_t, Hull> hulls;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) hulls[shells.leader(i)].points.push_back(mesh.vertices[i]);
    if (hulls.size() == 1) return Hull{mesh.vertices};
    Compound all;
    all.parts.reserve(hulls.size());
    for (auto& [leader, hull] : hulls) all.parts.push_back(part_3d(std::move(hull)));
    return all;
}

struct RoundEnd {
    double y = 0;
    double radius = 0;
};

Hull cylinder_hull(RoundEnd bottom, RoundEnd top) {
    Hull hull;
    for (const Vec2 point : circle_outline({}, 1)) {
        for (const auto [y, radius] : {bottom, top}) hull.points.push_back({point.x * radius, y, point.y * radius});
    }
    return hull;
}

// The hull of two balls.
Hull tapered_capsule_hull(RoundEnd bottom, RoundEnd top) {
    constexpr int kStep = tolerance::kTaperedCapsuleStep;
    Hull hull;
    for (int latitude = -90; latitude <= 90; latitude += kStep) {
        const Vec2 rise = direction_at(latitude);
        for (int longitude = 0; longitude < 360; longitude += kStep) {
            const Vec2 around = direction_at(longitude) * rise.x;
            for (const auto [y, radius] : {bottom, top})
                hull.points.push_back(Vec3{around.x, rise.y, around.y} * radius + Vec3{0, y, 0});
        }
    }
    return hull;
}

// With `radius`, as Godot writes it, a capsule's height takes in its caps. With a radius for each end it does not.
Geometry3 round_shape(const JsonValue& fields, bool is_capsule, bool is_older) {
    const double radius = fields["radius"].length_or(0.5);
    const bool whole_height = !is_capsule || is_older || fields["radius"].exists();
    const double height = fields["height"].length_or(whole_height ? 2 : 1);
    const double half = is_capsule && whole_height ? std::max(height / 2 - radius, 0.0) : height / 2;
    const RoundEnd bottom{-half, fields["radiusBottom"].length_or(radius)};
    const RoundEnd top{half, fields["radiusTop"].length_or(radius)};
    if (!is_capsule) return cylinder_hull(bottom, top);
    if (bottom.radius != top.radius) return tapered_capsule_hull(bottom, top);
    return Capsule3{{0, bottom.y, 0}, {0, top.y, 0}, top.radius};
}

}  // namespace

Geometry3 collider_geometry(MeshData mesh, ColliderForm form) {
    if (form == ColliderForm::as_drawn || is_convex_solid(mesh))
        return Mesh{std::make_shared<const MeshData>(std::move(mesh))};
    return form == ColliderForm::hull ? Hull{std::move(mesh.vertices)} : hull_of_each_shell(mesh);
}

PhysicsShapes::PhysicsShapes(const JsonValue& root, const Nodes& nodes, const Table& meshes)
    : shapes_(root["extensions"]["OMI_physics_shape"]["shapes"]),
      older_shapes_(root["extensions"]["OMI_collider"]["colliders"]),
      nodes_(nodes),
      meshes_(meshes) {}

PhysicsShape PhysicsShapes::read(const JsonValue& shape, bool is_trigger) const {
    const std::string_view type = shape["type"].text_view();
    const JsonValue fields = shape[type].exists() ? shape[type] : shape;
    is_trigger = is_trigger || fields["isTrigger"].flag_or(false);
    if (type == "convex" || type == "hull" || type == "trimesh") {
        const ColliderForm form = type == "trimesh" ? ColliderForm::as_drawn : ColliderForm::hull;
        return {MeshUse{meshes_.index_of(fields["mesh"]), form}, is_trigger};
    }
    if (type == "sphere") return {Sphere{fields["radius"].length_or(0.5)}, is_trigger};
    if (type == "capsule" || type == "cylinder")
        return {round_shape(fields, type == "capsule", !shape[type].exists()), is_trigger};
    if (type != "box") shape["type"].expected("box, sphere, capsule, cylinder, convex or trimesh");
    const bool halved = !fields["size"].exists() && fields["extents"].exists();
    const JsonValue field = fields[halved ? "extents" : "size"];
    const Vec3 size = field.exists() ? field.vector<3>() : Vec3::all(1);
    if (largest(-size) > 0) field.expected("lengths of 0 or more");
    return {Box3{size * (halved ? 2 : 1)}, is_trigger};
}

std::vector<PhysicsShape> PhysicsShapes::of(std::size_t node) const {
    const JsonValue extensions = nodes_.table()[node]["extensions"];
    std::vector<PhysicsShape> found;
    if (!extensions.exists()) return found;
    // A body that only gathers its children's shapes has none, or -1.
    const auto add = [&](const Table& table, const JsonValue& reference, bool is_trigger) {
        if (reference.exists() && reference.number() != -1) found.push_back(read(table.at(reference), is_trigger));
    };
    const JsonValue body = extensions["OMI_physics_body"];
    add(shapes_, body["collider"]["shape"], false);
    add(shapes_, body["trigger"]["shape"], true);

    const JsonValue above = nodes_.table()[nodes_.parent(node).value_or(node)]["extensions"]["OMI_physics_body"];
    const bool in_trigger = (body.exists() ? body : above)["type"].text_or("") == "trigger";
    add(shapes_, extensions["OMI_physics_shape"]["shape"], in_trigger);
    const JsonValue older = extensions["OMI_collider"];
    add(older_shapes_, older["collider"], in_trigger);
    if (older["type"].exists()) found.push_back(read(older, in_trigger));
    return found;
}

}  // namespace collide::gltf
