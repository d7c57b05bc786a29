// What the readers of suites and snapshots share. Failures throw Error.
#pragma once

#include <string_view>

#include "geometry/vec.hpp"
#include "json/value.hpp"

namespace collide {

// The code of the Error for another version of the right format.
inline constexpr const char* kOtherVersion = "unsupported";

void require_format(const JsonValue& value, std::string_view format);

// `[x, y]`, `[x, y, z]` or an object with those keys. An axis that is left out or null is taken from `fallback`.
Vec3 read_axes(const JsonValue& value, Vec3 fallback = {});

}  // namespace collide
