#include "decompose/3d/cut.hpp"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "decompose/3d/hull.hpp"
#include "decompose/3d/mesh.hpp"
#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

class Cutter3 {
public:
    Cutter3(CutCache3& cache, PolytopeStore& store, Cut3& out) : cache_(cache), store_(store), out_(out) {}

    void add(const Geometry3& geometry, const Transform3& transform) {
        std::visit(Overloaded{
                       [&](const Point&) { add_rounded({}, {}, 0, transform); },
                       [&](const Sphere& sphere) { add_rounded({}, {}, sphere.radius, transform); },
                       [&](const Segment3& line) { add_rounded(line.a, line.b, 0, transform); },
                       [&](const Capsule3& capsule) { add_rounded(capsule.a, capsule.b, capsule.radius, transform); },
                       [&](const Box3& box) { add_box(box.size * 0.5, transform); },
                       [&](const Hull& hull) { add_part(hull_of(hull.points, store_, transform)); },
                       [&](const Mesh& mesh) {
                           if (mesh.data.use_count() == 1) return add_lone_mesh(*mesh.data, transform);
                           add_cut(mesh_cut(*mesh.data), transform);
                       },
                       [&](const Compound& compound) {
                           for (const Part& part : compound.parts) add_placed(as_3d(part), transform);
                       },
                       [&](const Instance& instance) { add_cut(prototype_cut(*instance.of), transform); },
                   },
                   geometry);
    }

    void add_placed(const Part3& part3, const Transform3& transform) {
        add(part3.geometry, transform * to_transform_3d(part3.placement));
    }

private:
    std::uint32_t piece_count() const { return static_cast<std::uint32_t>(out_.pieces.size()); }

    void add_part(const Polytope& piece) {
        out_.anchors.push_back(piece_count());
        out_.pieces.push_back(piece);
    }

    Polytope placed(const Polytope& piece, const Transform3& transform) {
        const std::optional<double> scale = piece.radius > 0 ? uniform_scale(transform) : 1;
        if (!scale) return rounded_hull(piece, store_, transform);
        Polytope result = store_.copy(piece, transform);
        result.radius *= *scale;
        return result;
    }

    void add_rounded(Vec3 a, Vec3 b, double radius, const Transform3& transform) {
        const std::array<Vec3, 2> ends{a, b};
        add_part(placed({{ends.data(), a == b ? 1U : 2U}, radius}, transform));
    }

    void add_box(Vec3 half, const Transform3& transform) {
        const Transform3 frame = transform * Transform3{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
        if (-largest(-half) > tolerance::rounding(largest(half))) return add_part(store_.box(frame));
        std::vector<Vec3> corners;
        for (const double x : {-half.x, half.x}) {
            for (const double y : {-half.y, half.y}) corners.insert(corners.end(), {{x, y, -half.z}, {x, y, half.z}});
        }
        add_part(hull_of(corners, store_, transform));
    }

    void add_cut(const Cut3& cut, const Transform3& transform) {
        const std::uint32_t first = piece_count();
        for (const Polytope& piece : cut.pieces) out_.pieces.push_back(placed(piece, transform));
        add_all_but_pieces(cut, first, transform);
    }

    // One that nothing shares may be a whole terrain, so each piece is placed as it is made, and none is kept twice.
    void add_lone_mesh(const MeshData& mesh, const Transform3& transform) {
        PolytopeStore scratch;
        Cut3 cut;
        cut.pieces.reserve(mesh.face_count());
        Cutter3 cutter(cache_, scratch, cut);
        cutter.kept_ = [&](const Polytope& piece) {
            const Polytope result = placed(piece, transform);
            scratch.clear();
            return result;
        };
        cutter.add_mesh(clean_mesh(mesh));
        add_all_but_pieces(cut, piece_count(), transform);
        if (out_.pieces.empty()) return out_.pieces.swap(cut.pieces);
        out_.pieces.insert(out_.pieces.end(), cut.pieces.begin(), cut.pieces.end());
    }

    // The pieces of `cut` start at `first`.
    void add_all_but_pieces(const Cut3& cut, std::uint32_t first, const Transform3& transform) {
        for (const Shell& shell : cut.shells) {
            out_.shells.push_back({first + shell.begin, first + shell.end, shell.by_parity});
        }
        for (const std::uint32_t anchor : cut.anchors) out_.anchors.push_back(first + anchor);
        for (Diagnostic warning : cut.warnings) {
            const auto same = [&](const Diagnostic& other) { return other.code == warning.code; };
            if (std::any_of(out_.warnings.begin(), out_.warnings.end(), same)) continue;
            const Vec3 at = apply(transform, Vec3{warning.position[0], warning.position[1], warning.position[2]});
            warning.position = {at.x, at.y, at.z};
            out_.warnings.push_back(std::move(warning));
        }
    }

    const Cut3& prototype_cut(const Prototype& prototype) {
        return cache_.once(&prototype, [&](PolytopeStore& store, Cut3& cut) {
            Cutter3(cache_, store, cut).add_placed(as_3d(prototype.part), {});
        });
    }

    const Cut3& mesh_cut(const MeshData& mesh) {
        return cache_.once(
            &mesh, [&](PolytopeStore& store, Cut3& cut) { Cutter3(cache_, store, cut).add_mesh(clean_mesh(mesh)); });
    }

    // Closed patches that face opposite ways may be an outer wall and a cavity in it, so they then make one shell.
    void add_mesh(const CleanMesh& mesh) {
        const auto any_with_sign = [&](double sign) {
            return std::any_of(mesh.patches.begin(), mesh.patches.end(),
                               [&](const MeshPatch& patch) { return patch.volume * sign > 0; });
        };
        const bool has_cavities = any_with_sign(1) && any_with_sign(-1);
        const auto is_joined = [&](const MeshPatch& patch) { return has_cavities && patch.volume != 0; };
        const std::uint32_t first = piece_count();
        for (const MeshPatch& patch : mesh.patches) {
            if (is_joined(patch)) add_triangles(patch, mesh.vertices);
        }
        if (has_cavities) out_.shells.push_back({first, piece_count()});
        for (const MeshPatch& patch : mesh.patches) {
            if (is_joined(patch) || add_if_convex(patch, mesh.vertices)) continue;
            const std::uint32_t begin = piece_count();
            add_triangles(patch, mesh.vertices);
            if (patch.closed) out_.shells.push_back({begin, piece_count(), !patch.consistent});
        }
        if (const MeshFault& tangled = mesh.faults.tangled_faces; tangled.count > 0) {
            out_.warnings.push_back({.code = "self-crossing",
                                     .message = fmt::format("the outline of {} crosses itself; each is cut as a fan",
                                                            counted(tangled.count, "face")),
                                     .position = {tangled.position.x, tangled.position.y, tangled.position.z}});
        }
    }

    void add_triangles(const MeshPatch& patch, const std::vector<Vec3>& vertices) {
        out_.anchors.push_back(piece_count());
        for (const auto& [a, b, c] : patch.triangles) {
            out_.pieces.push_back(kept_(store_.triangle(vertices[a], vertices[b], vertices[c])));
        }
    }

    // A surface with only ridges may still wind round twice, which its volume gives away.
    bool add_if_convex(const MeshPatch& patch, const std::vector<Vec3>& vertices) {
        if (!has_only_ridges(patch, vertices)) return false;
        std::vector<Vec3> points;
        for (const auto& [a, b, c] : patch.triangles)
            points.insert(points.end(), {vertices[a], vertices[b], vertices[c]});
        std::sort(points.begin(), points.end());
        points.erase(std::unique(points.begin(), points.end()), points.end());
        const Polytope hull = hull_of(points, store_);
        const double volume = core_volume(hull);
        if (std::abs(volume - std::abs(patch.volume)) > tolerance::kAreaCheck * volume) return false;
        add_part(kept_(hull));
        return true;
    }

    CutCache3& cache_;
    PolytopeStore& store_;
    Cut3& out_;
    std::function<Polytope(const Polytope&)> kept_ = std::identity();  // what a piece of a mesh is stored as
};

}  // namespace

double CutCache3::expanded_size(const Part3& part3) {
    // A round piece that is stretched becomes a hull of about this many vertices.
    constexpr double kStretched = 1000;
    const Vec3 scale = highest(part3.placement.scale, -part3.placement.scale);
    const bool stretches = scale != Vec3::all(scale.x);
    const std::lock_guard lock(mutex_);
    return std::visit(Overloaded{
                          [&](const Sphere&) { return stretches ? kStretched : 1; },
                          [&](const Capsule3&) { return stretches ? kStretched : 2; },
                          [](const Box3&) { return 8.0; },
                          [](const Hull& hull) { return static_cast<double>(hull.points.size()); },
                          [](const Mesh& mesh) { return static_cast<double>(mesh.data->corners.size()); },
                          [&](const Compound& compound) {
                              double total = 1;
                              for (const Part& part : compound.parts) total += expanded_size(as_3d(part));
                              return total;
                          },
                          [&](const Instance& instance) {
                              const Prototype* key = instance.of.get();
                              if (!sizes_.contains(key)) sizes_.emplace(key, expanded_size(as_3d(key->part)));
                              return sizes_.at(key);
                          },
                          [](const auto&) { return 2.0; },
                      },
                      part3.geometry);
}

const Cut3& CutCache3::once(const void* key, FunctionRef<void(PolytopeStore&, Cut3&)> make) {
    std::unique_lock table_lock(mutex_);
    Entry& entry = cuts_[key];
    table_lock.unlock();
    const std::lock_guard lock(entry.mutex);
    if (!entry.cut) {
        Cut3 cut;
        make(entry.store, cut);
        entry.cut = std::move(cut);
    }
    return *entry.cut;
}

void cut_3d(const Geometry3& geometry, const Transform3& transform, CutCache3& cache, PolytopeStore& store, Cut3& out) {
    Cutter3(cache, store, out).add(geometry, transform);
}

Cut3 cut_3d(const Part& part, PolytopeStore& store) {
    CutCache3 cache;
    require_within_limit_3d(cache.expanded_size(as_3d(part)));
    Cut3 cut;
    Cutter3(cache, store, cut).add_placed(as_3d(part), {});
    return cut;
}

void require_within_limit_3d(double vertices) {
    if (vertices <= limits::kExpandedVertices3) return;
    throw Error("limit-exceeded", fmt::format("laid out, the scene has more than {} vertices",
                                              with_separators(limits::kExpandedVertices3)));
}

void require_within_limit_3d(const Scene& scene) {
    CutCache3 cache;
    double vertices = 0;
    for (const Shape& shape : scene.shapes) {
        try {
            require_within_limit_3d(vertices += cache.expanded_size(as_3d(shape.part)));
        } catch (const Error& error) {
            throw Error(about_shape(scene, shape, error.diagnostic()));
        }
    }
}

}  // namespace collide
