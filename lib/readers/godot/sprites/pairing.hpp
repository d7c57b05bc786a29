// Which sprites a collision shape stands for. Godot does not say, so this goes by how scenes are usually built.
#pragma once

#include <vector>

#include "readers/godot/tree/tree.hpp"

namespace collide::godot {

struct SpriteGroup {
    NodeIndex holder = kNoNode;  // hiding this or a node above it hides the thing itself, and not a part of its picture
    std::vector<NodeIndex> sprites;
};

class SpritePairing {
public:
    explicit SpritePairing(const Tree& tree);

    // The sprites that the metadata `fits_sprite` of the shape or its body names. Otherwise those of the nearest node
    // above it that has any: a sprite has itself, a body or an area all that are below it, and another node its only
    // one. The search ends at the root of a scene that is a body. Throws Error.
    SpriteGroup group_of(NodeIndex shape) const;

private:
    SpriteGroup named_by(NodeIndex index, const Field& paths) const;

    const Tree& tree_;
    std::vector<std::vector<NodeIndex>> below_;  // by node: its sprites, without those of the bodies and areas below it
};

}  // namespace collide::godot
