// A scene's animations, bound to its nodes. Those of one name in several players play together. Failures throw Error.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "readers/godot/animation/track.hpp"
#include "readers/godot/colliders.hpp"

namespace collide::godot {

struct BoundTrack {
    Track track;
    NodeIndex node = kNoNode;
    std::string_view property;
    int axis = -1;
    bool of_shape = false;  // the property is that of the node's shape resource
};

// One that is not evaluated.
struct SkippedTrack {
    NodeIndex node = kNoNode;
    std::string_view property;
    SourceLocation place;
};

struct Animation {
    std::vector<BoundTrack> tracks;
    std::vector<SkippedTrack> skipped;
    std::map<double, double> times;  // 0 and those of its value tracks' keys, by what they round to in a name
};

// By name, which in Godot 4 starts with the library's, if that has one: `moves/jump`. Warns of each glob that matches
// none, and of tracks that could change collision and are not evaluated.
std::map<std::string, Animation> find_animations(const Tree& tree, const Source& source, Loader& loader);

// While it lasts, the tree's nodes are as the animation has them at a time, starting from how they were saved.
class Posing {
public:
    Posing(Tree& tree, const Animation& animation, double time, Loader& loader);
    Posing(const Posing&) = delete;
    Posing& operator=(const Posing&) = delete;
    ~Posing();

    const std::vector<ResourceChange>& changes() const { return changes_; }

private:
    Tree& tree_;
    std::deque<Value> values_;
    std::vector<NodeIndex> changed_;  // once for each field that it was given
    std::vector<ResourceChange> changes_;
};

}  // namespace collide::godot
