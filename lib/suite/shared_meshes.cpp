#include "suite/shared_meshes.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "readers/context.hpp"
#include "rules/overhang_3d.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// Up to a box's worth of corners, the points say more to a reader than a transform does, and are no longer.
constexpr std::size_t kVerticesKeptInPlace = 8;

struct MeshOrder {
    bool operator()(const PlacedMesh& a, const PlacedMesh& b) const {
        if (a.points == b.points) return std::tie(a.radius, a.faces) < std::tie(b.radius, b.faces);
        return std::lexicographical_compare(a.points.begin(), a.points.end(), b.points.begin(), b.points.end(),
                                            std::less<>());
    }
};

// FNV-1a, which is the same everywhere.
std::string content_name(const PlacedMesh& mesh) {
    std::uint32_t hash = 2166136261U;
    const auto add = [&](std::uint64_t word) {
        for (int shift = 0; shift < 64; shift += 8)
            hash = (hash ^ static_cast<std::uint8_t>(word >> shift)) * 16777619U;
    };
    for (const Vec3 point : mesh.points) {
        for (int axis = 0; axis < 3; ++axis) add(std::bit_cast<std::uint64_t>(point[axis]));
    }
    for (const std::vector<std::uint32_t>& face : mesh.faces) std::for_each(face.begin(), face.end(), add);
    return fmt::format("{:08x}", hash);
}

bool can_be_stored(const Transform3& transform) {
    return std::max({magnitude(transform.x_axis), magnitude(transform.y_axis), magnitude(transform.z_axis),
                     magnitude(transform.origin)}) <= limits::kCoordinate;
}

struct MeshTally {
    std::size_t uses = 0;
    std::string name;
};
using MeshTallies = std::map<PlacedMesh, MeshTally, MeshOrder>;
using TalliedUse = std::pair<const MeshTallies::value_type*, Transform3>;

// Counts the meshes and hulls of each shape.
std::vector<std::vector<TalliedUse>> tally_meshes(const Snapshot& snapshot, MeshTallies& tallies) {
    std::map<const void*, MeshTallies::value_type*> by_address;  // null: not worth sharing
    std::vector<std::vector<TalliedUse>> uses(snapshot.shapes.size());
    for (std::size_t i = 0; i < uses.size(); ++i) {
        const std::optional<Part>& part = snapshot.shapes[i].part_3d;
        if (!part) continue;
        each_placed_geometry(*part, [&](const Geometry3& geometry, const Transform3& transform) {
            const auto* mesh = std::get_if<Mesh>(&geometry);
            if ((mesh == nullptr && !std::holds_alternative<Hull>(geometry)) || !can_be_stored(transform)) return;
            const void* address = mesh != nullptr ? static_cast<const void*>(mesh->data.get()) : &geometry;
            const auto [known, is_new] = by_address.try_emplace(address, nullptr);
            if (is_new) {
                PlacedMeshes own =
                    canonical_meshes(placed_meshes_of(part_3d(geometry)), [](double x) { return x + 0.0; });
                if (own.size() == 1 && expanded_vertices(own[0]) > kVerticesKeptInPlace)
                    known->second = &*tallies.try_emplace(std::move(own[0])).first;
            }
            if (known->second == nullptr) return;
            ++known->second->second.uses;
            uses[i].emplace_back(known->second, transform);
        });
    }
    return uses;
}

// `meshes` are in MeshOrder.
std::vector<MeshUse> match_uses(const PlacedMeshes& meshes, const std::vector<TalliedUse>& tallied) {
    std::vector<MeshUse> uses(meshes.size());
    std::vector<std::size_t> copies_matched(meshes.size());
    for (const auto& [entry, transform] : tallied) {
        if (entry->second.uses < 2) continue;
        const WorldShape placed = canonical({.meshes = {placed_at(entry->first, transform)}});
        const auto [first, last] = std::equal_range(meshes.begin(), meshes.end(), placed.meshes[0], MeshOrder());
        if (first == last) continue;
        const auto index = static_cast<std::size_t>(first - meshes.begin());
        if (copies_matched[index] < static_cast<std::size_t>(last - first))
            uses[index + copies_matched[index]++] = {entry->second.name, transform};
    }
    return uses;
}

}  // namespace

SharedMeshes find_shared_meshes(const Snapshot& snapshot) {
    MeshTallies tallies;
    const std::vector<std::vector<TalliedUse>> tallied = tally_meshes(snapshot, tallies);
    UniqueNames names;
    std::map<std::string_view, const PlacedMesh*> named;
    for (auto& [mesh, tally] : tallies) {
        if (tally.uses < 2) continue;
        tally.name = names.claim(content_name(mesh));
        named.emplace(tally.name, &mesh);
    }
    SharedMeshes shared;
    shared.uses.resize(tallied.size());
    parallel_for(tallied.size(), [&](std::size_t i) {
        shared.uses[i] = match_uses(snapshot.shapes[i].world_shape.meshes, tallied[i]);
    });
    for (const std::vector<MeshUse>& uses : shared.uses) {
        for (const MeshUse& use : uses) {
            if (!use.name.empty()) shared.by_name.try_emplace(use.name, *named.at(use.name));
        }
    }
    return shared;
}

PlacedMesh placed_at(PlacedMesh mesh, const Transform3& transform) {
    for (Vec3& point : mesh.points) point = apply(transform, point);
    if (determinant(transform) < 0) {
        for (std::vector<std::uint32_t>& face : mesh.faces) std::reverse(face.begin(), face.end());
    }
    return mesh;
}

std::size_t expanded_vertices(const PlacedMesh& mesh) {
    std::size_t corners = 0;
    for (const std::vector<std::uint32_t>& face : mesh.faces) corners += face.size();
    return std::max(corners, mesh.points.size());
}

}  // namespace collide
