// The hierarchy of a model's nodes, and where each stands. It may be of any depth: nothing here recurses.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "geometry/transform_3d.hpp"
#include "readers/context.hpp"
#include "readers/gltf/accessors.hpp"

namespace collide::gltf {

class Nodes {
public:
    // Throws if a node has two parents or is its own ancestor.
    explicit Nodes(const JsonValue& root);

    const Table& table() const { return table_; }
    std::optional<std::size_t> parent(std::size_t node) const { return parents_[node]; }
    const Transform3& global(std::size_t node) const { return globals_[node]; }

    // Its own, else its mesh's, else `node` and its number.
    const std::string& name(std::size_t node) const { return names_[node]; }

    // The names from its root down to it, with `/` between them.
    std::string path(std::size_t node) const;

    // `roots` and all below them, each before its children.
    std::vector<std::size_t> below(const std::vector<std::size_t>& roots) const;

    // Those of the scene that the file shows first; all if it has no scenes. Other scenes get a note.
    std::vector<std::size_t> shown(const JsonValue& root, const Source& source) const;

private:
    std::vector<std::size_t> all_roots() const;

    Table table_;
    std::vector<std::optional<std::size_t>> parents_;
    std::vector<std::vector<std::size_t>> children_;
    std::vector<Transform3> globals_;
    std::vector<std::string> names_;
};

// Where EXT_mesh_gpu_instancing puts copies of the node's mesh, within the node. Nothing if the node does not use it.
std::optional<std::vector<Transform3>> gpu_instances(const JsonValue& node, Accessors& accessors, const Source& source);

// Throws, about `place`, if `transform` is past limits::kCoordinate.
void require_within_range(const Transform3& transform, const JsonValue& place);

}  // namespace collide::gltf
