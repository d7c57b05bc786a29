// A marker: a place in a level, with no collision.
#pragma once

#include "bake/baked_shape.hpp"

namespace collide {

// The marker's bounds along its own axes, in an engine's units and y axis.
struct EngineMarker {
    std::size_t shape = 0;  // its index in the baked scene
    Vec2 centre;
    Vec2 size;
    double rotation = 0;  // degrees, from +x toward +y
};

struct BakedMarker {
    Part part;  // a compound in world coordinates; if the marker is turned, a compound that is turned as it is
    EngineMarker marker;
    Bounds2 bounds;  // in world coordinates
    ShapeReport report;
    Diagnostics warnings;
};

// No option reshapes a marker.
BakedMarker bake_marker(const Part& part, YAxis scene_y_axis, const BakeOptions& options);

}  // namespace collide
