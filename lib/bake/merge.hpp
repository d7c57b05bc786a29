// Which shapes may become one.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace collide {

struct ShapeGroup {
    std::vector<std::size_t> members;  // places in the scene, rising
    std::shared_ptr<const ShapeAttributes>
        attributes;  // the first member's, with only the properties that all members share
};

// Shapes are alike if they agree on layer, space, motion, physics, and the properties that match `keep_apart`. Groups
// come in the order of their first members.
std::vector<ShapeGroup> group_like_shapes(const Scene& scene, std::span<const std::string> keep_apart);

}  // namespace collide
