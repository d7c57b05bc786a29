// Choosing shapes by id, layer, space, role and properties.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "scene/scene.hpp"

namespace collide {

// A shape must match one entry of each list that has any, and every property.
struct Selector {
    std::vector<std::string> ids;
    std::vector<std::string> layers;
    std::vector<std::string> spaces;
    // Name and JSON text. Numbers compare by value, null stands for a missing property, and a property that is a list
    // (Aseprite's `tags`) also matches each of its items.
    std::vector<std::pair<std::string, std::string>> properties;
    bool allow_empty = false;  // for its user: whether matching nothing is acceptable
    std::vector<Role> roles;
    std::vector<std::string> whats;  // see what.hpp
};

// The places of the matching shapes, in order.
std::vector<std::uint32_t> select_shapes(const Selector& selector, const Scene& scene);

// Leaves only the matching shapes, and the levels that the selector does not rule out by name.
void keep_shapes(const Selector& selector, Scene& scene);

// `layer "wall", id "door*"`, or `any shape`.
std::string describe(const Selector& selector);

// Why nothing matches, as the first condition that leaves no shape: `no shape has layer "wal"; the layers are ...`.
std::string explain_no_match(const Selector& selector, const Scene& scene);

}  // namespace collide
