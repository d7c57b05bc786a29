#include "decompose/3d/flatten.hpp"

#include <algorithm>
#include <numbers>

#include "decompose/3d/hull.hpp"
#include "decompose/3d/mesh.hpp"
#include "geometry/tolerance.hpp"

namespace collide {
namespace {

void walk_solid(const Solid& solid, const Transform3& outer,
                FunctionRef<void(const SolidForm&, const Transform3&)> visit) {
    const Transform3 transform = outer * to_transform_3d(solid.placement);
    if (const auto* compound = std::get_if<Compound>(&solid.form)) {
        for (const Part& part : compound->parts) walk_solid(solid_of(part), transform, visit);
    } else if (const auto* instance = std::get_if<Instance>(&solid.form)) {
        walk_solid(solid_of(instance->of->part), transform, visit);
    } else {
        visit(solid.form, transform);
    }
}

Lump placed_mesh(const MeshData& mesh, const Transform3& transform) {
    Lump lump;
    std::vector<std::uint32_t> places(mesh.vertices.size());
    for (const std::uint32_t corner : mesh.corners) places[corner] = 1;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const bool is_used = std::exchange(places[i], static_cast<std::uint32_t>(lump.points.size())) != 0;
        if (is_used) lump.points.push_back(apply(transform, mesh.vertices[i]));
    }
    for (std::size_t i = 0; i < mesh.face_count(); ++i) {
        std::vector<std::uint32_t>& face = lump.faces.emplace_back();
        for (const std::uint32_t corner : mesh.face(i)) face.push_back(places[corner]);
        if (determinant(transform) < 0) std::reverse(face.begin(), face.end());
    }
    return lump;
}

MeshData mesh_data_of(const Lump& lump) {
    MeshData mesh{lump.points};
    for (const std::vector<std::uint32_t>& face : lump.faces) {
        mesh.corners.insert(mesh.corners.end(), face.begin(), face.end());
        mesh.end_face();
    }
    return mesh;
}

Part lump_part(const Lump& lump) {
    const Vec3 a = lump.points.front();
    const Vec3 b = lump.points.back();
    if (!lump.faces.empty()) return solid_part(Mesh{std::make_shared<const MeshData>(mesh_data_of(lump))});
    if (lump.points.size() > 2) return solid_part(Hull{lump.points});
    if (a == b) return lump.radius > 0 ? solid_part(Sphere{lump.radius}, {a}) : solid_part(Point{}, {a});
    return lump.radius > 0 ? solid_part(Capsule3{a, b, lump.radius}) : solid_part(Segment3{a, b});
}

double lump_volume(const Lump& lump) {
    if (lump.radius > 0) {
        const double side = distance(lump.points.front(), lump.points.back());
        return std::numbers::pi * lump.radius * lump.radius * (lump.radius * 4 / 3 + side);
    }
    PolytopeStore store;
    if (lump.faces.empty()) return core_volume(hull_of(lump.points, store));
    double sum = 0;
    for (const MeshPatch& patch : clean_mesh(mesh_data_of(lump)).patches) sum += patch.volume;
    return std::abs(sum);
}

}  // namespace

void each_placed_form(const Part& part, FunctionRef<void(const SolidForm&, const Transform3&)> visit) {
    require_solids_within_limit(SolidCache().expanded_size(solid_of(part)));
    walk_solid(solid_of(part), {}, visit);
}

Lumps lumps_of(const Part& part) {
    Lumps lumps;
    SolidCache cache;
    PolytopeStore store;
    each_placed_form(part, [&](const SolidForm& form, const Transform3& transform) {
        if (const auto* mesh = std::get_if<Mesh>(&form)) {
            if (mesh->data->face_count() > 0) lumps.push_back(placed_mesh(*mesh->data, transform));
            return;
        }
        SolidCut cut;
        store.clear();
        cut_solid(form, transform, cache, store, cut);
        const Polytope& piece = cut.pieces.front();
        lumps.push_back({{piece.vertices.begin(), piece.vertices.end()}, piece.radius});
    });
    return lumps;
}

Part part_of(std::span<const Lump> lumps) {
    Compound compound;
    for (const Lump& lump : lumps) compound.parts.push_back(lump_part(lump));
    return solid_part(std::move(compound));
}

double summed_volume(std::span<const Lump> lumps) {
    double sum = 0;
    for (const Lump& lump : lumps) sum += lump_volume(lump);
    return sum;
}

std::vector<Vec3> enclosing_points(Polytope piece) {
    if (piece.radius == 0) return {piece.vertices.begin(), piece.vertices.end()};
    piece.radius *= 1 + tolerance::kSolidCurveError;
    return rounded_points(piece);
}

Lump surface_of(const Lump& lump) {
    if (!lump.faces.empty()) return lump;
    PolytopeStore store;
    const Polytope hull = lump.radius > 0
                              ? rounded_hull({lump.points, lump.radius * (1 + tolerance::kSolidCurveError)}, store)
                              : hull_of(lump.points, store);
    Lump surface{{hull.vertices.begin(), hull.vertices.end()}, 0, face_rings(hull)};
    if (hull.faces.size() == 2) surface.faces.pop_back();
    if (hull.faces.empty()) surface.faces = hull.edges.empty() ? Faces{{0}} : Faces{{0, 1}};
    return surface;
}

}  // namespace collide
