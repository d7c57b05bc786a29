// A scene as several outputs, each about an origin of its own.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bake/options.hpp"

namespace collide {

struct SceneSplit {
    std::string value;  // empty for the shapes that have none
    Scene scene;
};

// One for each value of `key`, a KEY as in a WHAT, in the order of their first shapes. A shape whose value is a list
// goes into one for each item. Each of the scene's warnings goes with its shape, or else into the first.
// By `level`, the levels without shapes follow.
std::vector<SceneSplit> split_scene(const Scene& scene, const std::string& key);

struct MovedScene {
    Scene scene;
    std::map<std::string, Vec2> origins;  // by shape id, in world coordinates
};

// Moves each shape so that a corner of its level is at (0, 0). Throws Error if a shape has no level, or if levels would
// come to lie on each other.
MovedScene move_to_origin(const Scene& scene, const BakeOptions& options);

}  // namespace collide
