// What can be seen from a point in a 2D world.
//
// Blockers are taken from the viewer outward, skipping whatever those before already hide, and their edges go into a
// NearestEdges. Round outlines become polygons within tolerance::kCurveError, with their true silhouettes. A viewer on
// a surface sees away from it; one inside a blocker sees only that.
#pragma once

#include <optional>
#include <vector>

#include "world/query/queries.hpp"

namespace collide {

struct Sight {
    Vec2 from;
    ShapeChoice blockers;
    std::optional<double> radius;
    std::optional<Part> view;  // only what lies in this shape is seen
};

struct Seen {
    std::vector<std::uint32_t> shapes;  // of the scope, at least partly seen, in scene order
    // The area in sight, which without a radius or a view ends at the scene's bounds. One ring, unless the view cuts it
    // up: then the largest comes first, and holes have negative area.
    Rings area;
};

Seen find_visible(const QueryIndex<2>& index, const Scope& scope, const Sight& sight);

}  // namespace collide
