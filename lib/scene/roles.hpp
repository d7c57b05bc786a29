// What a shape is for.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace collide {

// In the order of Role.
inline constexpr std::array<std::string_view, 5> kRoleNames = {"solid", "one_way", "sensor", "marker", "decor"};

inline std::string_view role_name(Role role) {
    return kRoleNames[static_cast<std::size_t>(role)];
}

// In any letter case, and with `-` for `_`.
std::optional<Role> role_named(std::string_view name);

// `expected a role among ..., not "x"`, with the near miss.
std::string describe_unknown_role(std::string_view name);

// The one that was given; else what the physics properties say, where `sensor` comes before `one_way`; else solid.
Role role_of(const ShapeAttributes& attributes);

// As physics_properties, but a role that was given decides `sensor` and `one_way`.
std::string physics_of(const ShapeAttributes& attributes);

}  // namespace collide
