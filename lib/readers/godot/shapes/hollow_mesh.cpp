#include "readers/godot/shapes/hollow_mesh.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "support/disjoint_sets.hpp"

namespace collide::godot {
namespace {

// For each triangle, whether it is the largest of a patch that has an even number of them along every edge.
std::vector<bool> find_lids(std::span<const Vec3> corners, std::span<const std::uint32_t> welded) {
    const std::size_t count = corners.size() / 3;
    std::vector<double> sizes(count);
    std::vector<std::pair<std::pair<std::uint32_t, std::uint32_t>, std::size_t>> edges;
    for (std::size_t i = 0; i < count; ++i) {
        sizes[i] = length_squared(cross(corners[3 * i + 1] - corners[3 * i], corners[3 * i + 2] - corners[3 * i]));
        const std::span<const std::uint32_t> ends = welded.subspan(3 * i, 3);
        if (ends[0] == ends[1] || ends[1] == ends[2] || ends[2] == ends[0]) continue;
        for (std::size_t k = 0; k < 3; ++k) edges.emplace_back(std::minmax(ends[k], ends[(k + 1) % 3]), i);
    }
    std::sort(edges.begin(), edges.end());

    DisjointSets patches(count);
    std::vector<std::size_t> largest(count);  // by a patch's leader
    std::iota(largest.begin(), largest.end(), 0);
    const auto largest_with = [&](std::size_t i) { return largest[patches.leader(i)]; };
    for (std::size_t i = 1; i < edges.size(); ++i) {
        if (edges[i].first != edges[i - 1].first) continue;
        const std::size_t a = largest_with(edges[i].second);
        const std::size_t b = largest_with(edges[i - 1].second);
        patches.join(a, b);
        largest[patches.leader(a)] = sizes[a] > sizes[b] ? a : b;
    }
    std::vector<bool> lids(count);
    for (const auto& edge : edges) lids[largest_with(edge.second)] = true;
    for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
        while (end < edges.size() && edges[end].first == edges[begin].first) ++end;
        if ((end - begin) % 2 != 0) lids[largest_with(edges[begin].second)] = false;
    }
    return lids;
}

}  // namespace

Geometry3 hollow_mesh(std::span<const Vec3> corners) {
    MeshData most;
    std::map<Vec3, std::uint32_t> places;
    std::vector<std::uint32_t> welded;
    for (const Vec3 corner : corners) {
        const auto [place, is_new] = places.try_emplace(corner, static_cast<std::uint32_t>(places.size()));
        if (is_new) most.vertices.push_back(corner);
        welded.push_back(place->second);
    }
    const std::vector<bool> is_lid = find_lids(corners, welded);
    MeshData lids;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        MeshData& mesh = is_lid[i / 3] ? lids : most;
        mesh.corners.push_back(is_lid[i / 3] ? static_cast<std::uint32_t>(lids.vertices.size()) : welded[i]);
        if (is_lid[i / 3]) lids.vertices.push_back(corners[i]);
        if (i % 3 == 2) mesh.end_face();
    }
    const Mesh first{std::make_shared<const MeshData>(std::move(most))};
    if (lids.corners.empty()) return first;
    return Compound{{part_3d(first), part_3d(Mesh{std::make_shared<const MeshData>(std::move(lids))})}};
}

}  // namespace collide::godot
