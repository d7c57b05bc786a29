// Makes geometry that Box2D 2.4.1, 2.4.2 and 3.1 all take as it is. The limits are the strictest of the three.
//
// Outline vertices that Box2D would drop are dropped before cutting. A piece that still has such a corner is split
// there if it can be, and loses the corner otherwise. What is lost is a sliver, as is a piece that is too thin. A
// sliver is covered by the sound polygon that strays least from the face. It is left out only if that strays less still
// and it has just one seam, so that no crack opens. A face with no sound piece at all is rejected. Each step returns
// its deviation, which does not count what it rejects.
#pragma once

#include <optional>

#include "bake/baked_shape.hpp"

namespace collide {

inline constexpr unsigned kBox2dMostVertices = 8;
inline constexpr double kBox2dLinearSlop = 0.005;  // metres; its other lengths are multiples of this

struct Box2dLimits {
    double weld;      // it joins two points of a polygon that are closer than this
    double flatness;  // it drops a vertex that is closer than this to its neighbours' chord
    double spacing;   // the points of a chain or an edge must be further apart than this
};

// In the units of geometry that has `meter` of them to a metre, with room for rounding coordinates of size `reach`.
Box2dLimits box2d_limits(double meter, double reach);

bool box2d_keeps_polygon(const Box2dLimits& limits, RingView polygon);

double drop_vertices_for_box2d(const Box2dLimits& limits, Rings& area);

// The shape's pieces must be the partition of `area`, which becomes what they cover afterwards. One unit is `scale`
// scene units.
double repair_pieces_for_box2d(const Box2dLimits& limits, const PartitionOptions& options, double scale, Rings& area,
                               BakedShape& baked);

// Thins out `loops`, and gives each at least four points or else rejects it.
double space_loops_for_box2d(const Box2dLimits& limits, Rings& loops, BakedShape& baked);

// The same for the shape's curves, loops, segments and capsules.
double space_points_for_box2d(const Box2dLimits& limits, BakedShape& baked);

// A place where geometry with `meter` units to a metre breaks a limit.
std::optional<Vec2> find_box2d_breach(const BakedGeometry& geometry, double meter);

}  // namespace collide
