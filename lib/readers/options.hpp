// Selectors and reading options as JSON, which an `import` shape, a project's assets and a suite's tests share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "json/value.hpp"
#include "readers/read.hpp"
#include "scene/selector.hpp"
#include "support/paths.hpp"

namespace collide {

// A WHAT or a list of them; or an object with `id`, `layer`, `space`, `role` and `what` (each one or a list),
// `properties` and `allow_empty`. An unknown key is an error.
Selector read_selector(const JsonValue& value);

// One glob or a list of at least one.
std::vector<FileGlob> read_file_globs(const JsonValue& value);

// The code of the Error for another version of the right format.
inline constexpr const char* kOtherVersion = "unsupported";

void require_format(const JsonValue& value, std::string_view format);

inline constexpr std::array<std::string_view, 12> kReadOptionKeys = {"from",       "layers", "only",       "except",
                                                                     "roles",      "solid",  "alpha",      "frame_size",
                                                                     "slice_keys", "pixels", "animations", "close"};

// What `object` gives for those of kReadOptionKeys that are in `keys`. Its other keys are left alone.
ReadOptions read_options(const JsonValue& object, std::span<const std::string_view> keys = kReadOptionKeys);

// `over`, with what it leaves empty taken from `base`. Roles and tiles are those of both.
ReadOptions overridden(ReadOptions base, const ReadOptions& over);

// Equal for options that read a file alike.
std::string describe_options(const ReadOptions& options);

// Throws a `usage` Error if an option has no meaning.
void check_options(const ReadOptions& options);

// One value of ReadOptions::roles.
struct RoleRule {
    Role role;
    std::string what;
};

RoleRule parse_role_rule(std::string_view text);

std::optional<TileRange> parse_tile_range(std::string_view text);

// One value of ReadOptions::solid.
struct SolidRule {
    enum class By : std::uint8_t { layer, tile_class, property, tile, tileset, tag };

    By by = By::layer;
    std::string pattern;
    std::string value;  // of `property=NAME=VALUE`; empty: any value but false, 0 and ""
    TileRange tiles;    // of `tile=` and `tileset=`
};

SolidRule parse_solid_rule(std::string_view text);

// How messages name a project's rules for tiles: `solid: layer=Walls`, `tiles: terrain/30-33`.
std::string solid_rule_label(std::string_view text);
std::string tile_rule_label(const TileRule& rule);

struct FrameSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

// `WxH`, or one number for a square.
FrameSize parse_frame_size(std::string_view text);

}  // namespace collide
