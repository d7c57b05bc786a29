// The meshes and hulls that a snapshot has more than once, so that it can store each once and say where it stands.
//
// A mesh is known by its content, in its own frame and unrounded. A use counts only if placing the mesh gives exactly
// what the snapshot holds, so a snapshot reads back the same either way.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/snapshot/snapshot.hpp"

namespace collide {

struct MeshUse {
    std::string name;  // empty: the mesh is stored in place
    Transform3 transform;
};

struct SharedMeshes {
    std::map<std::string, PlacedMesh> by_name;  // names come from the content, so an edit renames no other mesh
    std::vector<std::vector<MeshUse>> uses;     // by shape, then in the order of its world shape's meshes
};

SharedMeshes find_shared_meshes(const Snapshot& snapshot);

PlacedMesh placed_at(PlacedMesh mesh, const Transform3& transform);

// As limits::kExpandedVertices3 counts them.
std::size_t expanded_vertices(const PlacedMesh& mesh);

}  // namespace collide
