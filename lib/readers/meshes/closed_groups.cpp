#include "readers/meshes/closed_groups.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "support/disjoint_sets.hpp"

namespace collide {
namespace {

struct FaceEdge {
    std::pair<std::size_t, std::size_t> ends;  // welded, the lesser first
    std::size_t group = 0;
    std::size_t face = 0;  // among those of all groups
};

// Sorted by their ends, and then by group.
std::vector<FaceEdge> face_edges(std::span<const MeshData* const> groups, std::span<const Vec3> vertices) {
    std::map<Vec3, std::size_t> welded;
    const auto weld = [&](std::uint32_t corner) {
        return welded.try_emplace(vertices[corner], welded.size()).first->second;
    };
    std::vector<FaceEdge> edges;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (std::size_t i = 0; i < groups[group]->face_count(); ++i) {
            const std::span<const std::uint32_t> corners = groups[group]->face(i);
            if (corners.size() < 3) continue;
            const std::size_t face = edges.size();
            std::size_t from = weld(corners.back());
            for (const std::uint32_t corner : corners) {
                const std::size_t to = weld(corner);
                if (from != to) edges.push_back({std::minmax(from, to), group, face});
                from = to;
            }
        }
    }
    std::sort(edges.begin(), edges.end(), [](const FaceEdge& a, const FaceEdge& b) {
        return std::tie(a.ends, a.group) < std::tie(b.ends, b.group);
    });
    return edges;
}

// Calls `visit` with each run of edges whose `key` is equal.
template <class Key, class Visit>
void each_edge_run(std::span<const FaceEdge> edges, Key FaceEdge::*key, const Visit& visit) {
    for (auto first = edges.begin(); first != edges.end();) {
        const auto end =
            std::find_if(first, edges.end(), [&](const FaceEdge& edge) { return edge.*key != (*first).*key; });
        visit(std::span(first, end));
        first = end;
    }
}

}  // namespace

std::vector<std::size_t> closed_together(std::span<const MeshData* const> groups, std::span<const Vec3> vertices) {
    using Run = std::span<const FaceEdge>;
    const std::vector<FaceEdge> edges = face_edges(groups, vertices);
    DisjointSets patches(edges.size());
    each_edge_run(edges, &FaceEdge::ends, [&](Run shared) {
        for (const FaceEdge& edge : shared) patches.join(edge.face, shared[0].face);
    });
    std::vector<bool> open(edges.size());
    each_edge_run(edges, &FaceEdge::ends, [&](Run shared) {
        if (shared.size() % 2 != 0) open[patches.leader(shared[0].face)] = true;
    });
    DisjointSets together(groups.size());
    each_edge_run(edges, &FaceEdge::ends, [&](Run shared) {
        if (open[patches.leader(shared[0].face)]) return;
        std::optional<std::size_t> other;
        each_edge_run(shared, &FaceEdge::group, [&](Run own) {
            if (own.size() % 2 == 0) return;
            if (other) together.join(*other, own[0].group);
            other = own[0].group;
        });
    });
    std::vector<std::size_t> leaders(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) leaders[group] = together.leader(group);
    return leaders;
}

}  // namespace collide
