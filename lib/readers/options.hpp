// Selectors and reading options as JSON, which an `import` shape and a suite's tests share.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "json/value.hpp"
#include "readers/read.hpp"
#include "scene/selector.hpp"

namespace collide {

// An object with `id`, `layer` and `space` (each a glob or a list of them), `properties` and `allow_empty`.
// An unknown key is an error.
Selector read_selector(const JsonValue& value);

inline constexpr std::array<std::string_view, 6> kReadOptionKeys = {"from",  "layers",     "solid",
                                                                    "alpha", "frame_size", "slice_keys"};

// `defaults`, with what `object` gives for kReadOptionKeys. Its other keys are left alone.
ReadOptions read_options(const JsonValue& object, ReadOptions defaults = {});

// Throws a `usage` Error if an option has no meaning.
void check_options(const ReadOptions& options);

// One value of ReadOptions::solid.
struct SolidRule {
    enum class By : std::uint8_t { layer, tile_class, property };

    By by = By::layer;
    std::string pattern;
    std::string value;  // of `property=NAME=VALUE`; empty: any value but false, 0 and ""
};

SolidRule parse_solid_rule(std::string_view text);

struct FrameSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

// `WxH`, or one number for a square.
FrameSize parse_frame_size(std::string_view text);

}  // namespace collide
