#include "decompose/3d/flatten.hpp"

#include <algorithm>
#include <numbers>

#include "decompose/3d/hull.hpp"
#include "decompose/3d/mesh.hpp"
#include "geometry/tolerance.hpp"
#include "scene/closing.hpp"

namespace collide {
namespace {

void walk_3d(const Part3& part3, const Transform3& outer,
             FunctionRef<void(const Geometry3&, const Transform3&)> visit) {
    const Transform3 transform = outer * to_transform_3d(part3.placement);
    if (const auto* compound = std::get_if<Compound>(&part3.geometry)) {
        for (const Part& part : compound->parts) walk_3d(as_3d(part), transform, visit);
    } else if (const auto* instance = std::get_if<Instance>(&part3.geometry)) {
        walk_3d(as_3d(instance->of->part), transform, visit);
    } else {
        visit(part3.geometry, transform);
    }
}

PlacedMesh placed_mesh(const MeshData& mesh, const Transform3& transform) {
    PlacedMesh placed_mesh;
    std::vector<std::uint32_t> new_index(mesh.vertices.size());
    for (const std::uint32_t corner : mesh.corners) new_index[corner] = 1;
    for (std::size_t i = 0; i < new_index.size(); ++i) {
        const bool is_used = std::exchange(new_index[i], static_cast<std::uint32_t>(placed_mesh.points.size())) != 0;
        if (is_used) placed_mesh.points.push_back(apply(transform, mesh.vertices[i]));
    }
    for (std::size_t i = 0; i < mesh.face_count(); ++i) {
        std::vector<std::uint32_t>& face = placed_mesh.faces.emplace_back();
        for (const std::uint32_t corner : mesh.face(i)) face.push_back(new_index[corner]);
        if (determinant(transform) < 0) std::reverse(face.begin(), face.end());
    }
    return placed_mesh;
}

MeshData mesh_data_of(const PlacedMesh& placed_mesh) {
    MeshData mesh{placed_mesh.points};
    for (const std::vector<std::uint32_t>& face : placed_mesh.faces) {
        mesh.corners.insert(mesh.corners.end(), face.begin(), face.end());
        mesh.end_face();
    }
    return mesh;
}

Part placed_mesh_part(const PlacedMesh& placed_mesh) {
    const Vec3 a = placed_mesh.points.front();
    const Vec3 b = placed_mesh.points.back();
    if (!placed_mesh.faces.empty()) return part_3d(Mesh{std::make_shared<const MeshData>(mesh_data_of(placed_mesh))});
    if (placed_mesh.points.size() > 2) return part_3d(Hull{placed_mesh.points});
    if (a == b) return placed_mesh.radius > 0 ? part_3d(Sphere{placed_mesh.radius}, {a}) : part_3d(Point{}, {a});
    return placed_mesh.radius > 0 ? part_3d(Capsule3{a, b, placed_mesh.radius}) : part_3d(Segment3{a, b});
}

double placed_mesh_volume(const PlacedMesh& placed_mesh) {
    if (placed_mesh.radius > 0) {
        const double side = distance(placed_mesh.points.front(), placed_mesh.points.back());
        return std::numbers::pi * placed_mesh.radius * placed_mesh.radius * (placed_mesh.radius * 4 / 3 + side);
    }
    PolytopeStore store;
    if (placed_mesh.faces.empty()) return core_volume(hull_of(placed_mesh.points, store));
    double sum = 0;
    for (const MeshPatch& patch : clean_mesh(mesh_data_of(placed_mesh)).patches) sum += patch.volume;
    return std::abs(sum);
}

}  // namespace

void each_placed_geometry(const Part& part, FunctionRef<void(const Geometry3&, const Transform3&)> visit) {
    require_within_limit_3d(CutCache3().expanded_size(as_3d(part)));
    walk_3d(as_3d(part), {}, visit);
}

PlacedMeshes placed_meshes_of(const Part& part) {
    PlacedMeshes placed_meshes;
    CutCache3 cache;
    PolytopeStore store;
    each_placed_geometry(part, [&](const Geometry3& geometry, const Transform3& transform) {
        if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
            if (mesh->data->face_count() > 0) placed_meshes.push_back(placed_mesh(*mesh->data, transform));
            return;
        }
        Cut3 cut;
        store.clear();
        cut_3d(geometry, transform, cache, store, cut);
        const Polytope& piece = cut.pieces.front();
        placed_meshes.push_back({{piece.vertices.begin(), piece.vertices.end()}, piece.radius});
    });
    return placed_meshes;
}

Part part_of(std::span<const PlacedMesh> placed_meshes) {
    Compound compound;
    for (const PlacedMesh& placed_mesh : placed_meshes) compound.parts.push_back(placed_mesh_part(placed_mesh));
    return part_3d(std::move(compound));
}

double summed_volume(std::span<const PlacedMesh> placed_meshes) {
    double sum = 0;
    for (const PlacedMesh& placed_mesh : placed_meshes) sum += placed_mesh_volume(placed_mesh);
    return sum;
}

std::string why_no_volume(std::span<const PlacedMesh> placed_meshes) {
    std::string why;
    for (const PlacedMesh& placed_mesh : placed_meshes) {
        if (placed_mesh.faces.empty()) continue;
        const MeshData mesh = mesh_data_of(placed_mesh);
        if (closed_mesh(mesh)) return R"(its mesh is open, so it is hollow; --close or "close": true makes it solid)";
        const std::vector<MeshPatch> patches = clean_mesh(mesh).patches;
        if (std::ranges::any_of(patches, [](const MeshPatch& patch) { return patch.closed && !patch.consistent; })) {
            why = "its faces disagree on which side is out";
        } else if (why.empty() && std::ranges::none_of(patches, &MeshPatch::closed)) {
            why = "its mesh is an open sheet, with no inside";
        }
    }
    return why;
}

std::vector<Vec3> enclosing_points(Polytope piece) {
    if (piece.radius == 0) return {piece.vertices.begin(), piece.vertices.end()};
    piece.radius *= 1 + tolerance::kCurveError3;
    return rounded_points(piece);
}

PlacedMesh surface_of(const PlacedMesh& placed_mesh) {
    if (!placed_mesh.faces.empty()) return placed_mesh;
    PolytopeStore store;
    const Polytope hull =
        placed_mesh.radius > 0
            ? rounded_hull({placed_mesh.points, placed_mesh.radius * (1 + tolerance::kCurveError3)}, store)
            : hull_of(placed_mesh.points, store);
    PlacedMesh surface{{hull.vertices.begin(), hull.vertices.end()}, 0, face_rings(hull)};
    if (hull.faces.size() == 2) surface.faces.pop_back();
    if (hull.faces.empty()) surface.faces = hull.edges.empty() ? Faces{{0}} : Faces{{0, 1}};
    return surface;
}

}  // namespace collide
