#include "scene/closing.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "geometry/bounds_tree.hpp"
#include "geometry/ring.hpp"
#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"
#include "scene/rim_caps.hpp"
#include "support/disjoint_sets.hpp"

namespace collide {
namespace {

// One side of a face.
struct FaceSide {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t face;

    std::pair<std::uint32_t, std::uint32_t> ends() const { return {std::min(from, to), std::max(from, to)}; }
};

// Calls `visit` with the sides that lie along each edge.
void each_shared_edge(std::span<const Loop> faces, FunctionRef<void(std::span<const FaceSide>)> visit) {
    std::vector<FaceSide> sides;
    for (std::uint32_t f = 0; f < faces.size(); ++f) {
        const Loop& face = faces[f];
        for (std::size_t i = 0; face.size() >= 3 && i < face.size(); ++i)
            sides.push_back({face[i], face[next_index(i, face.size())], f});
    }
    std::ranges::stable_sort(sides, [](const FaceSide& a, const FaceSide& b) { return a.ends() < b.ends(); });
    for (std::size_t begin = 0, end = 0; begin < sides.size(); begin = end) {
        while (end < sides.size() && sides[end].ends() == sides[begin].ends()) ++end;
        visit(std::span(sides).subspan(begin, end - begin));
    }
}

void weld_corners(std::vector<Loop>& faces, DisjointSets& same) {
    for (Loop& face : faces) {
        for (std::uint32_t& corner : face) corner = static_cast<std::uint32_t>(same.leader(corner));
        face.erase(std::unique(face.begin(), face.end()), face.end());
        if (face.size() > 1 && face.front() == face.back()) face.pop_back();
    }
}

std::vector<Loop> welded_faces(const MeshData& mesh) {
    std::vector<std::uint32_t> order(mesh.vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](auto a, auto b) { return mesh.vertices[a] < mesh.vertices[b]; });
    DisjointSets same(order.size());
    for (std::size_t i = 1; i < order.size(); ++i) {
        if (mesh.vertices[order[i]] == mesh.vertices[order[i - 1]]) same.join(order[i], order[i - 1]);
    }
    std::vector<Loop> faces(mesh.face_count());
    for (std::size_t f = 0; f < faces.size(); ++f) faces[f].assign(mesh.face(f).begin(), mesh.face(f).end());
    weld_corners(faces, same);
    return faces;
}

std::vector<FaceSide> lone_sides(std::span<const Loop> faces) {
    std::vector<FaceSide> lone;
    each_shared_edge(faces, [&](std::span<const FaceSide> edge) {
        if (edge.size() == 1) lone.push_back(edge[0]);
    });
    return lone;
}

void mend_cracks(std::vector<Loop>& faces, std::span<const Vec3> vertices) {
    Loop ends;
    for (const FaceSide& side : lone_sides(faces)) ends.insert(ends.end(), {side.from, side.to});
    if (ends.empty()) return;
    std::ranges::sort(ends);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    Bounds3 bounds;
    for (const std::uint32_t end : ends) bounds.add(vertices[end]);
    const double width = tolerance::kMeshCrack * length(bounds.size());
    const auto box_of = [&](std::size_t i) { return Bounds3{vertices[ends[i]], vertices[ends[i]]}; };
    const BoundsTree<3> tree(ends.size(), box_of);
    DisjointSets same(vertices.size());
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (same.leader(ends[i]) != ends[i]) continue;
        tree.for_each(grown(box_of(i), width), [&](std::uint32_t k) {
            if (same.leader(ends[k]) == ends[k] && k > i) same.join(ends[i], ends[k]);
        });
    }
    weld_corners(faces, same);
    for (const FaceSide& side : lone_sides(faces)) {
        const Vec3 from = vertices[side.from];
        const Vec3 to = vertices[side.to];
        Loop& face = faces[side.face];
        Loop between;
        const auto on_side = [&](const Bounds3& box) {
            return !times_inside(grown(moved(box, -from), width), to - from, {0, 1}).empty();
        };
        tree.find_if(on_side, [&](std::uint32_t k) {
            if (same.leader(ends[k]) == ends[k] && std::ranges::count(face, ends[k]) == 0) between.push_back(ends[k]);
            return false;
        });
        if (between.empty()) continue;
        std::ranges::sort(between, {}, [&](std::uint32_t i) { return std::pair(distance(vertices[i], from), i); });
        std::size_t at = 0;
        while (face[at] != side.from || face[next_index(at, face.size())] != side.to) ++at;
        face.insert(face.begin() + static_cast<std::ptrdiff_t>(at + 1), between.begin(), between.end());
    }
}

// In the order of their first faces.
std::vector<std::vector<Loop>> patches_of(std::vector<Loop> faces) {
    DisjointSets joined(faces.size());
    each_shared_edge(faces, [&](std::span<const FaceSide> edge) {
        for (const FaceSide& side : edge) joined.join(side.face, edge[0].face);
    });
    std::vector<std::vector<Loop>> patches;
    std::vector<std::size_t> patch_of(faces.size());
    for (std::size_t f = 0; f < faces.size(); ++f) {
        if (joined.leader(f) == f) patches.emplace_back();
        patch_of[f] = joined.leader(f) == f ? patches.size() - 1 : patch_of[joined.leader(f)];
        patches[patch_of[f]].push_back(std::move(faces[f]));
    }
    return patches;
}

// If every face has a twin, keeps the first of each and returns true.
bool drop_twin_faces(std::vector<Loop>& patch) {
    bool may_be_doubled = true;
    each_shared_edge(patch, [&](std::span<const FaceSide> edge) { may_be_doubled &= edge.size() > 1; });
    if (!may_be_doubled || patch.size() % 2 != 0) return false;
    std::map<Loop, std::size_t> counts;
    std::vector<Loop> single;
    for (const Loop& face : patch) {
        Loop corners = face;
        std::ranges::sort(corners);
        if (++counts[corners] == 1) single.push_back(face);
        if (single.size() > patch.size() / 2) return false;
    }
    if (std::ranges::any_of(counts, [](const auto& entry) { return entry.second == 1; })) return false;
    patch = std::move(single);
    return true;
}

bool has_odd_edge(std::span<const Loop> patch) {
    bool odd = false;
    each_shared_edge(patch, [&](std::span<const FaceSide> edge) { odd |= edge.size() % 2 != 0; });
    return odd;
}

std::size_t closed_face_count(std::vector<Loop> faces) {
    std::size_t count = 0;
    for (const std::vector<Loop>& patch : patches_of(std::move(faces))) count += has_odd_edge(patch) ? 0 : patch.size();
    return count;
}

// Neighbours agree on which side is out, and the greater area keeps its winding.
std::vector<Loop> wound_alike(std::vector<Loop> patch, std::span<const Vec3> vertices) {
    DisjointSets alike(2 * patch.size());  // each face as it is, then reversed
    each_shared_edge(patch, [&](std::span<const FaceSide> edge) {
        if (edge.size() != 2) return;
        const std::size_t a = 2 * std::size_t{edge[0].face};
        const std::size_t b = 2 * std::size_t{edge[1].face} + (edge[0].from == edge[1].from ? 1 : 0);
        if (alike.leader(a) == alike.leader(b ^ 1)) return;
        alike.join(a, b);
        alike.join(a ^ 1, b ^ 1);
    });
    std::vector<double> area(2 * patch.size());
    for (std::size_t f = 0; f < patch.size(); ++f) area[alike.leader(2 * f)] += length(loop_area(patch[f], vertices));
    const auto rank = [&](std::size_t way) { return std::pair(-area[alike.leader(way)], alike.leader(way)); };
    for (std::size_t f = 0; f < patch.size(); ++f) {
        if (rank(2 * f + 1) < rank(2 * f)) std::ranges::reverse(patch[f]);
    }
    return patch;
}

// Simple loops that run against the sides that nothing runs against.
std::vector<Loop> rims_of(std::span<const Loop> patch) {
    std::multimap<std::uint32_t, std::uint32_t> onward;
    each_shared_edge(patch, [&](std::span<const FaceSide> edge) {
        const auto [low, high] = edge[0].ends();
        int excess = 0;
        for (const FaceSide& side : edge) excess += side.from == low ? 1 : -1;
        for (; excess > 0; --excess) onward.emplace(high, low);
        for (; excess < 0; ++excess) onward.emplace(low, high);
    });
    std::vector<Loop> rims;
    while (!onward.empty()) {
        Loop path{onward.begin()->first};
        std::map<std::uint32_t, std::size_t> place{{path[0], 0}};
        for (auto step = onward.begin(); step != onward.end() && step->first == path.back();
             step = onward.lower_bound(path.back())) {
            const std::uint32_t to = step->second;
            onward.erase(step);
            if (const auto seen = place.find(to); seen != place.end()) {
                const std::size_t start = seen->second;
                rims.emplace_back(path.begin() + static_cast<std::ptrdiff_t>(start), path.end());
                for (const std::uint32_t corner : rims.back()) place.erase(corner);
                path.resize(start);
            }
            place[to] = path.size();
            path.push_back(to);
        }
    }
    return rims;
}

// The first `own` faces are a patch, and the rest its caps.
bool is_true_sheet(std::span<const Loop> faces, std::size_t own, std::span<const Vec3> vertices, bool is_two_sided) {
    double area = 0;
    double cap_area = 0;
    double volume = 0;
    std::vector<Vec3> normals(faces.size());
    for (std::size_t f = 0; f < faces.size(); ++f) {
        const Vec3 normal = loop_area(faces[f], vertices);
        (f < own ? area : cap_area) += length(normal);
        volume += dot(normal, vertices[faces[f][0]] - vertices[faces[0][0]]) / 3;
        normals[f] = normalized(normal);
    }
    if (std::abs(volume) <= tolerance::kSheetThickness * area * std::sqrt(area)) return true;
    const bool has_small_holes = cap_area <= tolerance::kSmallHoles * area;
    if (volume < 0 && !(is_two_sided && has_small_holes)) return true;
    if (has_small_holes) return false;
    double rim = 0;
    double rise = 0;
    each_shared_edge(faces, [&](std::span<const FaceSide> edge) {
        if (edge.size() != 2 || edge[0].face >= own || edge[1].face < own) return;
        const Vec3 along = vertices[edge[0].to] - vertices[edge[0].from];
        const Vec3 face = normals[edge[0].face];
        const Vec3 cap = normals[edge[1].face];
        rim += length(along);
        rise += dot(face, cap) >= 0 ? length(along) : dot(cross(face, cap), along);
    });
    return rise < tolerance::kSheetRise * rim;
}

}  // namespace

std::optional<MeshData> closed_mesh(const MeshData& mesh) {
    std::vector<Loop> faces = welded_faces(mesh);
    std::vector<Loop> unmended = faces;
    mend_cracks(faces, mesh.vertices);
    bool changed = faces != unmended && closed_face_count(faces) > closed_face_count(std::move(unmended));
    MeshData result{mesh.vertices};
    const auto add = [&](std::span<const Loop> more) {
        for (const Loop& face : more) {
            result.corners.insert(result.corners.end(), face.begin(), face.end());
            result.end_face();
        }
    };
    for (std::vector<Loop>& patch : patches_of(std::move(faces))) {
        const bool is_two_sided = drop_twin_faces(patch);
        add(patch);
        if (!has_odd_edge(patch)) continue;
        std::vector<Loop> whole = wound_alike(patch, mesh.vertices);
        const std::vector<Loop> caps = rim_caps(rims_of(whole), mesh.vertices);
        whole.insert(whole.end(), caps.begin(), caps.end());
        if (is_true_sheet(whole, patch.size(), mesh.vertices, is_two_sided)) continue;
        add(caps);
        changed = true;
    }
    return changed ? std::optional(std::move(result)) : std::nullopt;
}

Mesh MeshCloser::closed(const Mesh& mesh) {
    const auto [known, is_new] = meshes_.try_emplace(mesh.data, mesh.data);
    if (std::optional<MeshData> data = is_new ? closed_mesh(*mesh.data) : std::nullopt)
        known->second = std::make_shared<const MeshData>(std::move(*data));
    return {known->second};
}

std::optional<Part> MeshCloser::closed(const Part& part) {
    const auto* ref = std::get_if<Part3Ref>(&part.geometry);
    std::optional<Geometry3> geometry = ref != nullptr ? closed_geometry(ref->part3->geometry) : std::nullopt;
    return geometry ? std::optional(part_3d(std::move(*geometry), ref->part3->placement)) : std::nullopt;
}

std::optional<Geometry3> MeshCloser::closed_geometry(const Geometry3& geometry) {
    if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
        if (Mesh solid = closed(*mesh); solid.data != mesh->data) return solid;
    } else if (const auto* compound = std::get_if<Compound>(&geometry)) {
        std::optional<Compound> copy;
        for (std::size_t i = 0; i < compound->parts.size(); ++i) {
            std::optional<Part> part = closed(compound->parts[i]);
            if (part) (copy ? *copy : copy.emplace(*compound)).parts[i] = std::move(*part);
        }
        if (copy) return std::move(*copy);
    } else if (const auto* instance = std::get_if<Instance>(&geometry)) {
        const auto [known, is_new] = prototypes_.try_emplace(instance->of, instance->of);
        if (std::optional<Part> part = is_new ? closed(instance->of->part) : std::nullopt) {
            auto prototype = std::make_shared<Prototype>(*instance->of);
            prototype->part = std::move(*part);
            known->second = std::move(prototype);
        }
        if (known->second != instance->of) return Instance{known->second};
    }
    return std::nullopt;
}

void close_meshes(Scene& scene) {
    if (scene.settings.dimensions != 3) return;
    MeshCloser closer;
    for (Shape& shape : scene.shapes) {
        if (std::optional<Part> part = closer.closed(shape.part)) shape.part = std::move(*part);
    }
}

std::optional<Diagnostic> hollow_mesh_note(const Scene& scene, FunctionRef<bool(std::size_t)> wanted,
                                           std::string_view remedy) {
    MeshCloser closer;
    for (std::size_t i = 0; scene.settings.dimensions == 3 && i < scene.shapes.size(); ++i) {
        if (!wanted(i) || !closer.closed(scene.shapes[i].part)) continue;
        const std::string message = fmt::format(
            "open meshes such as this one are hollow, so what is wholly inside meets nothing; {} makes them solid",
            remedy);
        return about_shape(scene, scene.shapes[i], {Severity::note, kHollowMesh, message});
    }
    return std::nullopt;
}

}  // namespace collide
