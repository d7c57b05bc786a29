#include "suite/stored_format.hpp"

namespace collide {

Vec3 read_axes(const JsonValue& value, Vec3 fallback) {
    constexpr std::string_view kAxes[] = {"x", "y", "z"};
    if (value.is_object()) value.allow_only(kAxes);
    const std::vector<JsonValue> numbers = value.is_object() ? std::vector{value["x"], value["y"], value["z"]}
                                           : value.is_list() ? value.items()
                                                             : std::vector<JsonValue>();
    if (numbers.size() < 2 || numbers.size() > 3) value.expected("[x, y] or [x, y, z]");
    for (int axis = 0; axis < static_cast<int>(numbers.size()); ++axis) {
        fallback[axis] = numbers[axis].number_or(fallback[axis]);
    }
    return fallback;
}

}  // namespace collide
