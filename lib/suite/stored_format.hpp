// What the readers of suites and snapshots share. Failures throw Error.
#pragma once

#include "geometry/vec.hpp"
#include "json/value.hpp"

namespace collide {

// `[x, y]`, `[x, y, z]` or an object with those keys. An axis that is left out or null is taken from `fallback`.
Vec3 read_axes(const JsonValue& value, Vec3 fallback = {});

}  // namespace collide
