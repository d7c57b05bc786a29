#include "readers/godot/tree/tree.hpp"

#include <algorithm>

namespace collide::godot {
namespace {

NodeIndex child_named(const Tree& tree, NodeIndex parent, std::string_view name) {
    const auto found = tree.by_name.find({parent, std::string(name)});
    return found == tree.by_name.end() ? kNoNode : found->second;
}

}  // namespace

std::string Tree::path(NodeIndex index) const {
    const Node& node = nodes[index];
    return node.parent == kNoNode || node.parent == 0 ? node.name : path(node.parent) + '/' + node.name;
}

NodeIndex Tree::find(NodeIndex from, std::string_view path) const {
    while (!path.empty() && from != kNoNode) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step == ".") continue;
        const NodeIndex next = step == ".." ? nodes[from].parent : child_named(*this, from, step);
        // A unique name is listed under its owner, `%` and all.
        from = next == kNoNode && step.starts_with('%') ? child_named(*this, nodes[from].owner, step) : next;
    }
    return from;
}

}  // namespace collide::godot
