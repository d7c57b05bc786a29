// What the readers of an LDtk level's layers share.
#pragma once

#include <cstdint>
#include <string>

#include "readers/editor_scene.hpp"

namespace collide {

// Where a level's or a layer's pixels go.
struct LevelFrame {
    std::string name;
    std::string space;
    Vec2 origin;
};

inline constexpr std::int64_t kLargestLdtkNumber = 0x7FFFFFFF;

inline std::int64_t ldtk_number(const JsonValue& value, std::int64_t least = 0) {
    return value.integer(least, kLargestLdtkNumber);
}

// Of an entity or a tile. Early files have `x` and `y` for `px`.
inline Vec2 ldtk_position(const JsonValue& item) {
    return item["px"].exists() || !item["x"].exists() ? item["px"].vector<2>() : read_x_and_y(item);
}

// -1 if there is none.
inline std::int64_t ldtk_uid(const JsonValue& value) {
    return value.exists() ? ldtk_number(value, -1) : -1;
}

}  // namespace collide
