// A baked shape in an engine's terms: its units, its y axis, its precision, and an origin of its own.
#pragma once

#include "bake/baked_shape.hpp"

namespace collide {

struct EngineBody {
    Vec2 origin;
    BakedGeometry geometry;  // about the origin. For Box2D and Godot every number is a float32
};

// Moves what the target has no shape for from the form's geometry to its rejections.
void reject_unsupported(Target target, BakedShape& baked);

// `baked` is in world coordinates. The body's origin is `position` unless that is far from the geometry, where float32
// would lose it. If the result is still not fit for the target, it is emptied and the form gains a rejection.
EngineBody make_body(BakedShape& baked, Vec2 position, YAxis scene_y_axis, const BakeOptions& options);

}  // namespace collide
