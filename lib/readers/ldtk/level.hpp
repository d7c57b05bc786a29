// What the readers of an LDtk level's layers share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "readers/editor_scene.hpp"

namespace collide {

// Where a level's or a layer's pixels go.
struct LevelFrame {
    std::string name;
    std::string space;
    Vec2 origin;
};

// A layer's frame, from its level's. Early files have no total offset.
inline LevelFrame shifted(LevelFrame frame, const JsonValue& layer) {
    const auto offset = [&](std::string_view total, std::string_view own) {
        return layer[total].exists() ? layer[total].number() : layer[own].number_or(0);
    };
    frame.origin += Vec2{offset("__pxTotalOffsetX", "pxOffsetX"), offset("__pxTotalOffsetY", "pxOffsetY")};
    return frame;
}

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
