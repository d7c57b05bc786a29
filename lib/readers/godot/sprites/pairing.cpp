#include "readers/godot/sprites/pairing.hpp"

#include "readers/godot/sprites/drawing.hpp"

namespace collide::godot {
namespace {

Field sprite_paths(const Node& node) {
    const Field field = node.fields["metadata/fits_sprite"];
    return field.exists() ? field : node.fields["__meta__"]["fits_sprite"];
}

}  // namespace

SpritePairing::SpritePairing(const Tree& tree) : tree_(tree), below_(tree.nodes.size()) {
    for (NodeIndex sprite = 0; sprite < tree.nodes.size(); ++sprite) {
        if (!is_sprite(tree.nodes[sprite])) continue;
        for (NodeIndex above = tree.nodes[sprite].parent; above != kNoNode; above = tree.nodes[above].parent) {
            below_[above].push_back(sprite);
            if (tree.nodes[above].has_shapes()) break;
        }
    }
}

SpriteGroup SpritePairing::named_by(NodeIndex index, const Field& paths) const {
    SpriteGroup group;
    for (const Field& path : paths.value->kind == Value::Kind::list ? paths.items() : std::vector{paths}) {
        const NodeIndex sprite = tree_.find(index, path.text());
        if (sprite == kNoNode || !is_sprite(tree_.nodes[sprite])) path.expected("the path from this node to a sprite");
        group.sprites.push_back(sprite);
    }
    return group;
}

SpriteGroup SpritePairing::group_of(NodeIndex shape) const {
    const NodeIndex body = tree_.nodes[shape].parent;
    for (const NodeIndex index : {shape, body}) {
        if (const Field paths = sprite_paths(tree_.nodes[index]); paths.exists()) return named_by(index, paths);
    }
    for (NodeIndex index = body; index != kNoNode; index = tree_.nodes[index].parent) {
        const Node& node = tree_.nodes[index];
        if (is_sprite(node)) return {index, {index}};
        const std::vector<NodeIndex>& sprites = below_[index];
        if (!sprites.empty())
            return node.has_shapes() || sprites.size() == 1 ? SpriteGroup{index, sprites} : SpriteGroup{};
        if (node.is.kind == NodeKind::body && node.instance_of != nullptr) break;
    }
    return {};
}

}  // namespace collide::godot
