// A mesh's triangles, from all its primitives together, in the pose that the file stores. Exporters split vertices by
// normal, texture and material, so those at one position are welded.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "readers/gltf/nodes.hpp"
#include "scene/shapes_3d.hpp"

namespace collide::gltf {

class Meshes {
public:
    Meshes(const JsonValue& root, const Nodes& nodes, Accessors& accessors, const Source& source);

    const Table& table() const { return table_; }

    // In its own frame, with its own morph weights.
    MeshData plain(std::size_t mesh);

    // The mesh of a node that has morph weights or a skin. With a skin it is in the world's frame.
    MeshData posed(std::size_t node);

private:
    struct Pose;

    MeshData read(std::size_t mesh, const Pose& pose);
    std::vector<Transform3> joint_matrices(const JsonValue& skin);
    bool has_triangles(const JsonValue& primitive, std::size_t mesh);

    Table table_;
    Table skins_;
    const Nodes& nodes_;
    Accessors& accessors_;
    const Source& source_;
    std::set<std::size_t> warned_;
};

}  // namespace collide::gltf
