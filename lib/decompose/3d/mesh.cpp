#include "decompose/3d/mesh.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "decompose/2d/ear_clipping.hpp"
#include "geometry/orientation.hpp"
#include "geometry/polytope.hpp"
#include "support/bucket_sort.hpp"
#include "support/disjoint_sets.hpp"

namespace collide {
namespace {

using MeshTriangle = std::array<std::uint32_t, 3>;

struct EdgeUse {
    std::uint64_t ends;  // the lower vertex, then the higher
    std::uint32_t user;
    bool ascending;

    EdgeUse(std::uint32_t from, std::uint32_t to, std::uint32_t by)
        : ends(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to)), user(by), ascending(from < to) {}

    std::uint32_t low() const { return static_cast<std::uint32_t>(ends >> 32); }
    std::uint32_t high() const { return static_cast<std::uint32_t>(ends); }
    bool operator<(const EdgeUse& other) const { return ends != other.ends ? ends < other.ends : user < other.user; }
};

// Calls `visit` with all the uses of each edge.
template <class Visit>
void each_edge(const std::vector<EdgeUse>& sorted, const Visit& visit) {
    for (std::size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
        while (end < sorted.size() && sorted[end].ends == sorted[begin].ends) ++end;
        visit(std::span(sorted.data() + begin, end - begin));
    }
}

// One vertex for each position, and no corner that repeats the one before it.
MeshData welded(const MeshData& mesh, MeshFaults& faults) {
    std::vector<std::uint32_t> order(mesh.vertices.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](auto p, auto q) { return mesh.vertices[p] < mesh.vertices[q]; });
    MeshData result;
    std::vector<std::uint32_t> welded_index(order.size());
    for (const std::uint32_t i : order) {
        if (result.vertices.empty() || result.vertices.back() != mesh.vertices[i]) {
            result.vertices.push_back(mesh.vertices[i]);
        }
        welded_index[i] = static_cast<std::uint32_t>(result.vertices.size() - 1);
    }
    std::vector<std::uint32_t>& corners = result.corners;
    for (std::size_t f = 0; f < mesh.face_count(); ++f) {
        const std::size_t first = corners.size();
        for (const std::uint32_t corner : mesh.face(f)) {
            if (corners.size() == first || corners.back() != welded_index[corner])
                corners.push_back(welded_index[corner]);
        }
        if (corners.size() > first + 1 && corners.back() == corners[first]) corners.pop_back();
        if (corners.size() - first < 3 && mesh.face(f).size() >= 3) {
            faults.degenerate_faces.add(result.vertices[corners[first]]);
        }
        result.end_face();
    }
    return result;
}

bool ring_crosses_itself(RingView ring) {
    const auto end_of = [&](std::size_t i) { return ring[next_index(i, ring.size())]; };
    const auto box_of = [&](std::size_t i) { return bounds_between(ring[i], end_of(i)); };
    const BoundsTree<2> tree(ring.size(), box_of);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto crosses = [&](std::uint32_t k) { return segments_cross(ring[i], end_of(i), ring[k], end_of(k)); };
        if (tree.find(box_of(i), crosses)) return true;
    }
    return false;
}

class FaceCutter {
public:
    FaceCutter(const std::vector<Vec3>& vertices, MeshFaults& faults) : vertices_(vertices), faults_(faults) {}

    void cut(std::span<const std::uint32_t> face, std::vector<MeshTriangle>& out) {
        if (face.size() < 3) return out.push_back({face.front(), face.back(), face.back()});
        const Vec3 first = vertices_[face[0]];
        Vec3 normal;
        double area = 0;
        double span = 0;
        for (std::size_t i = 2; i < face.size(); ++i) {
            const Vec3 part = area_normal(first, vertices_[face[i - 1]], vertices_[face[i]]);
            normal += part;
            area += length(part);
            span = std::max({span, distance(first, vertices_[face[i - 1]]), distance(first, vertices_[face[i]])});
        }
        if (area <= tolerance::rounding(span + magnitude(first)) * span) {
            faults_.degenerate_faces.add(first);
        } else if (face.size() > 3) {
            project(face, normal);
            if (convex_winding(ring_) <= 0 && clip_ears(face, out)) return;
        }
        for (std::size_t i = 2; i < face.size(); ++i) out.push_back({face[0], face[i - 1], face[i]});
    }

private:
    // Drops the coordinate along which the face looks, keeping its inside on the left.
    void project(std::span<const std::uint32_t> face, Vec3 normal) {
        int axis = 0;
        while (std::abs(normal[axis]) < magnitude(normal)) ++axis;
        const int u = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
        const int v = 3 - axis - u;
        ring_.clear();
        for (const std::uint32_t corner : face) ring_.push_back({vertices_[corner][u], vertices_[corner][v]});
    }

    // False if the outline is too tangled for it. A corner that no triangle used would leave a crack.
    bool clip_ears(std::span<const std::uint32_t> face, std::vector<MeshTriangle>& out) {
        std::map<Vec2, std::uint32_t> corner_at;
        bool clean = signed_area(ring_) > 0 && !ring_crosses_itself(ring_);
        for (std::size_t i = 0; i < face.size(); ++i) {
            clean &= corner_at.emplace(ring_[i], face[i]).first->second == face[i];
        }
        triangles_.clear();
        try {
            if (clean) clipper_.add_triangles(ring_, triangles_);
        } catch (const Error&) {
            clean = false;
        }
        if (!clean) {
            faults_.tangled_faces.add(vertices_[face[0]]);
            return false;
        }
        for (std::size_t i = 0; i < triangles_.size(); ++i) {
            const RingView ear = triangles_[i].vertices;
            out.push_back({corner_at.at(ear[0]), corner_at.at(ear[1]), corner_at.at(ear[2])});
        }
        return true;
    }

    const std::vector<Vec3>& vertices_;
    MeshFaults& faults_;
    EarClipper clipper_;
    Ring ring_;
    Pieces triangles_;
};

// For each face, the number of its patch; patches are numbered in the order of their first faces.
std::vector<std::uint32_t> number_patches(std::size_t faces, const std::vector<EdgeUse>& uses) {
    DisjointSets patches(faces);
    for (std::size_t i = 1; i < uses.size(); ++i) {
        if (uses[i].ends == uses[i - 1].ends) patches.join(uses[i].user, uses[i - 1].user);
    }
    std::vector<std::uint32_t> numbers(faces);
    std::uint32_t count = 0;
    for (std::uint32_t face = 0; face < faces; ++face)
        numbers[face] = patches.leader(face) == face ? count++ : numbers[patches.leader(face)];
    return numbers;
}

// A two-sided surface is saved with every face twice, which would make any sheet look closed. If a patch is like that,
// this gives the mesh with each of its faces once.
std::optional<MeshData> without_twins(const MeshData& mesh, const std::vector<std::uint32_t>& patch_of) {
    std::map<std::vector<std::uint32_t>, std::size_t> first_with;
    std::vector<std::size_t> original(mesh.face_count());
    std::vector<bool> has_twin(mesh.face_count());
    for (std::size_t f = 0; f < mesh.face_count(); ++f) {
        std::vector<std::uint32_t> corners(mesh.face(f).begin(), mesh.face(f).end());
        std::sort(corners.begin(), corners.end());
        original[f] = first_with.try_emplace(std::move(corners), f).first->second;
        if (original[f] != f) has_twin[f] = has_twin[original[f]] = true;
    }
    std::vector<bool> has_single(mesh.face_count());
    for (std::size_t f = 0; f < mesh.face_count(); ++f)
        has_single[patch_of[f]] = has_single[patch_of[f]] || !has_twin[f];
    MeshData result{mesh.vertices};
    for (std::size_t f = 0; f < mesh.face_count(); ++f) {
        if (original[f] != f && !has_single[patch_of[f]]) continue;
        result.corners.insert(result.corners.end(), mesh.face(f).begin(), mesh.face(f).end());
        result.end_face();
    }
    return result.face_count() < mesh.face_count() ? std::optional(std::move(result)) : std::nullopt;
}

double enclosed_volume(const MeshPatch& patch, const std::vector<Vec3>& vertices) {
    const Vec3 apex = vertices[patch.triangles[0][0]];
    double sum = 0;
    for (const auto& [a, b, c] : patch.triangles) {
        sum += dot(vertices[a] - apex, cross(vertices[b] - apex, vertices[c] - apex));
    }
    return sum / 6;
}

// A patch that faces against the largest is a cavity only if another is around it, as far as bounds tell. Otherwise it
// is a solid that was saved inside out, and would cancel what it crosses.
void turn_stray_patches(std::vector<MeshPatch>& patches, const std::vector<Vec3>& vertices) {
    const auto is_inward = [](const MeshPatch& patch) { return patch.volume < 0; };
    const auto is_outward = [](const MeshPatch& patch) { return patch.volume > 0; };
    if (std::ranges::none_of(patches, is_inward) || std::ranges::none_of(patches, is_outward)) return;
    std::vector<Bounds3> bounds(patches.size());
    std::vector<std::uint32_t> order;
    for (std::uint32_t i = 0; i < patches.size(); ++i) {
        if (patches[i].volume != 0) order.push_back(i);
        for (const MeshTriangle& triangle : patches[i].triangles) {
            for (const std::uint32_t corner : triangle) bounds[i].add(vertices[corner]);
        }
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return std::abs(patches[i].volume); });
    const BoundsTree<3> tree(order.size(), [&](std::size_t rank) { return bounds[order[rank]]; });
    std::vector<bool> turned(order.size());
    for (std::uint32_t rank = 1; rank < order.size(); ++rank) {
        MeshPatch& patch = patches[order[rank]];
        std::optional<std::uint32_t> around;
        tree.for_each(bounds[order[rank]], [&](std::uint32_t other) {
            if (other < rank && other >= around && contains(bounds[order[other]], bounds[order[rank]])) around = other;
        });
        turned[rank] = around ? bool(turned[*around]) : is_inward(patch) != is_inward(patches[order[0]]);
        if (!turned[rank]) continue;
        patch.volume = -patch.volume;
        for (MeshTriangle& triangle : patch.triangles) std::swap(triangle[1], triangle[2]);
    }
}

}  // namespace

CleanMesh clean_mesh(const MeshData& written) {
    CleanMesh result;
    MeshData mesh = welded(written, result.faults);
    std::vector<EdgeUse> uses;
    uses.reserve(mesh.corners.size());
    for (std::uint32_t f = 0; f < mesh.face_count(); ++f) {
        const std::span<const std::uint32_t> face = mesh.face(f);
        if (face.size() < 3) continue;
        for (std::size_t i = 0; i < face.size(); ++i) uses.emplace_back(face[i], face[next_index(i, face.size())], f);
    }
    bucket_sort(uses, mesh.vertices.size(), std::mem_fn(&EdgeUse::low));
    const std::vector<std::uint32_t> patch_of = number_patches(mesh.face_count(), uses);

    FaceCutter cutter(mesh.vertices, result.faults);
    for (std::size_t f = 0; f < mesh.face_count(); ++f) {
        if (patch_of[f] == result.patches.size()) result.patches.push_back({.closed = mesh.face(f).size() >= 3});
        ++result.patches[patch_of[f]].face_count;
        cutter.cut(mesh.face(f), result.patches[patch_of[f]].triangles);
    }
    each_edge(uses, [&](std::span<const EdgeUse> edge) {
        const auto ascending =
            static_cast<std::size_t>(std::count_if(edge.begin(), edge.end(), std::mem_fn(&EdgeUse::ascending)));
        const Vec3 middle = lerp(mesh.vertices[edge[0].low()], mesh.vertices[edge[0].high()], 0.5);
        MeshPatch& patch = result.patches[patch_of[edge[0].user]];
        patch.closed &= edge.size() % 2 == 0;
        patch.consistent &= 2 * ascending == edge.size();
        patch.manifold &= edge.size() <= 2;
        if (edge.size() == 1) result.faults.open_edges.add(middle);
        if (edge.size() == 2 && ascending != 1) result.faults.flipped_edges.add(middle);
        if (edge.size() > 2) result.faults.crowded_edges.add(middle);
    });
    for (MeshPatch& patch : result.patches) {
        if (patch.closed && patch.consistent) patch.volume = enclosed_volume(patch, mesh.vertices);
    }
    const auto may_be_doubled = [](const MeshPatch& patch) {
        return patch.closed && (!patch.manifold || patch.face_count == 2);
    };
    if (std::any_of(result.patches.begin(), result.patches.end(), may_be_doubled)) {
        if (const std::optional<MeshData> single = without_twins(mesh, patch_of)) return clean_mesh(*single);
    }
    turn_stray_patches(result.patches, mesh.vertices);
    result.vertices = std::move(mesh.vertices);
    return result;
}

bool has_only_ridges(const MeshPatch& patch, const std::vector<Vec3>& vertices) {
    if (!patch.manifold || patch.volume == 0) return false;
    std::vector<EdgeUse> uses;
    Bounds3 bounds;
    for (std::uint32_t t = 0; t < patch.triangles.size(); ++t) {
        const MeshTriangle& triangle = patch.triangles[t];
        for (std::size_t i = 0; i < 3; ++i) uses.emplace_back(triangle[i], triangle[next_index(i, 3)], t);
        for (const std::uint32_t corner : triangle) bounds.add(vertices[corner]);
    }
    std::sort(uses.begin(), uses.end());
    const double noise = tolerance::rounding(magnitude(bounds));
    bool ridges = true;
    each_edge(uses, [&](std::span<const EdgeUse> edge) {
        const auto [a, b, c] = patch.triangles[edge.front().user];
        const Vec3 normal = area_normal(vertices[a], vertices[b], vertices[c]) * (patch.volume < 0 ? -1.0 : 1.0);
        ridges &= edge.size() == 2 && normal != Vec3{};
        for (const std::uint32_t corner : patch.triangles[edge.back().user]) {
            ridges &= dot(normalized(normal), vertices[corner] - vertices[a]) <= noise;
        }
    });
    return ridges;
}

}  // namespace collide
