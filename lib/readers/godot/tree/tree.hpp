// A scene's nodes as Godot has them once it is loaded: instances and scene tiles are laid out, overrides applied and
// transforms multiplied out. No script has run. Failures throw Error.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "readers/godot/loader.hpp"
#include "readers/godot/tree/classes.hpp"

namespace collide::godot {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kNoNode = UINT32_MAX;

struct Node {
    std::string name;
    std::string_view type;  // empty if it is unseen
    NodeClass is;
    NodeIndex parent = kNoNode;
    NodeIndex owner = 0;      // the root of the instance whose file made it
    std::uint32_t level = 0;  // how many nodes are above it
    Fields fields;            // from every file that sets any, innermost first
    std::vector<std::string_view> groups;
    const File* file = nullptr;  // with `line`, its heading in the outermost file that has one
    std::uint32_t line = 0;
    const File* instance_of = nullptr;  // the outermost scene whose root it is
    bool is_guess = false;              // it is inside an unseen scene, and known only from a path
    Transform cell;                     // where a tile layer put it, if it is a scene tile
    Transform global;                   // by its dimensions, one of these two
    Transform3 global_3d;

    bool has_shapes() const { return is.kind == NodeKind::body || is.kind == NodeKind::area; }
    SourceLocation location() const { return {file->path, line}; }
};

struct Tree {
    std::vector<Node> nodes;  // the root is first, and every parent comes before its children
    std::map<std::pair<NodeIndex, std::string>, NodeIndex> by_name;  // and by parent

    // From the root, whose own is its name.
    std::string path(NodeIndex index) const;

    // Follows a node path, which may have `..` and `%Unique` names. kNoNode if it leads nowhere.
    NodeIndex find(NodeIndex from, std::string_view path) const;
};

// The loader's main file must be a scene.
Tree build_tree(Loader& loader);

}  // namespace collide::godot
