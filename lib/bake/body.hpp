// A baked shape in an engine's terms: its units, its y axis, its precision, and an origin of its own.
#pragma once

#include "bake/baked_shape.hpp"

namespace collide {

struct EngineBody {
    Vec2 origin;
    BakedGeometry geometry;  // about the origin
};

// The nearest float32. Use it in place of a cast there and back, which an optimiser may drop.
double as_float(double value);

// `baked` is in world coordinates. What the target has no shape for moves from its geometry to its rejections; so does
// all of it, if rounding spoils it. The body's origin is `position` unless that is far from the geometry, where float32
// would lose it. The origin and the points about it are each rounded, and the deviation counts both.
EngineBody make_body(BakedShape& baked, Vec2 position, YAxis scene_y_axis, const BakeOptions& options);

}  // namespace collide
