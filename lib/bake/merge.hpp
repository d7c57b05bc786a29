// Which shapes may become one.
#pragma once

#include <set>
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

// By shape: whether it matches an item of `keep_apart` that has a `=`, taken as a WHAT.
std::vector<bool> shapes_kept_apart(const Scene& scene, std::span<const std::string> keep_apart);

// The items of `keep_apart` that match a shape or the name of a property.
std::set<std::string> keep_apart_in_use(const Scene& scene, std::span<const std::string> keep_apart);

// Shapes are alike if they agree on layer, space, motion, role, physics, and the properties that match `keep_apart`;
// sensors must agree on every property, since the game reads them. A marker is like no other shape, and nor is one that
// is `apart`. One whose `isStatic` is false is like only such shapes with its `body_label`. Groups come in the order of
// their first members.
std::vector<ShapeGroup> group_like_shapes(const Scene& scene, std::span<const std::string> keep_apart,
                                          const std::vector<bool>& apart);

}  // namespace collide
