#include "scene/roles.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json/value.hpp"
#include "scene/properties.hpp"
#include "support/text.hpp"

namespace collide {

std::optional<Role> role_named(std::string_view name) {
    std::string word = lower_case(name);
    std::replace(word.begin(), word.end(), '-', '_');
    const auto* found = std::find(kRoleNames.begin(), kRoleNames.end(), word);
    return found == kRoleNames.end() ? std::nullopt : std::optional(static_cast<Role>(found - kRoleNames.begin()));
}

std::string describe_unknown_role(std::string_view name) {
    return fmt::format("expected a role among {}, not \"{}\"{}", fmt::join(kRoleNames, ", "), name,
                       did_you_mean(name, kRoleNames));
}

Role role_of(const ShapeAttributes& attributes) {
    if (attributes.role) return *attributes.role;
    const std::string text = physics_properties(attributes.properties);
    if (text.empty()) return Role::solid;
    const JsonDocument physics({text}, {});
    return physics.root()["sensor"].exists()    ? Role::sensor
           : physics.root()["one_way"].exists() ? Role::one_way
                                                : Role::solid;
}

std::string physics_of(const ShapeAttributes& attributes) {
    std::string physics = physics_properties(attributes.properties);
    if (!attributes.role) return physics;
    const std::string flags = fmt::format(R"({{"sensor":{},"one_way":{}}})", attributes.role == Role::sensor,
                                          attributes.role == Role::one_way);
    // Under their standard names, the collision bits mean something only in a filter.
    return physics_properties(merged_properties(physics, flags), PhysicsNames::standard);
}

}  // namespace collide
