// What becomes one shape of the scene, before it is placed.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "readers/godot/shapes/forms.hpp"
#include "readers/godot/traits.hpp"

namespace collide::godot {

struct Collider {
    std::string id;
    NodeIndex node = kNoNode;  // none for a resource read alone
    SourceLocation place;
    Traits traits;
    std::shared_ptr<const Form> form;
    Transform offset;             // from its node, for tiles
    std::optional<Vec2> one_way;  // the direction in which it stops things, before its node's transform
    std::string space;
    bool disabled = false;
    std::vector<std::string> switches;  // for tiles: the properties of its node that disable it when they are false
    std::optional<Role> role;
};

}  // namespace collide::godot
