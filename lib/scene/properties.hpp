// Shapes' free properties, which are kept as compact JSON text, and the few of them that mean something to physics.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace collide {

enum class PhysicsProperty : std::uint8_t {
    one_way,
    sensor,
    material,
    friction,
    restitution,
    density,
    category,
    mask,
    group,
    filter
};

// What a property's name means, ignoring letter case, `_`, `-` and spaces: `oneWay`, `is_sensor`, `Bounce`.
// `filter` is an object that holds a category, a mask and a group.
std::optional<PhysicsProperty> physics_property(std::string_view name);

// Whether `category`, `mask` and `group` mean collision bits, as they do in what physics_properties returns.
enum class PhysicsNames : std::uint8_t { any, standard };

// The physics among `properties`, as a compact JSON object with sorted keys: `category`, `density`, `friction`,
// `group`, `mask`, `material`, `one_way`, `restitution`, `sensor`. Filters are flattened, quoted numbers and flags are
// unquoted, and `one_way` and `sensor` appear only when set. Empty if there is none. Equal text means like physics.
std::string physics_properties(std::string_view properties, PhysicsNames names = PhysicsNames::any);

// Whether `properties` holds each name with its JSON value, as Selector::properties describes.
bool has_properties(std::string_view properties, std::span<const std::pair<std::string, std::string>> wanted);

// `base` with the members of `over` added or replaced. If either is not an object, `over` alone, unless it is empty.
std::string merged_properties(std::string_view base, std::string_view over);

}  // namespace collide
