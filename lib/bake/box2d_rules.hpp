// Makes geometry that Box2D 2.4.1, 2.4.2 and 3.1 all take as it is. The limits are the strictest of the three.
//
// Outline vertices that Box2D would drop are dropped before cutting. A piece that still has such a corner is split
// there if it can be, and loses the corner otherwise. A sliver beside sound pieces is left out or thickened, whichever
// strays less. A face with no sound piece at all is rejected. Each step returns its deviation.
#pragma once

#include "bake/baked_shape.hpp"

namespace collide {

inline constexpr unsigned kBox2dMostVertices = 8;

struct Box2dLimits {
    double weld;      // it joins two points of a polygon that are closer than this
    double flatness;  // it drops a vertex that is closer than this to its neighbours' chord
    double spacing;   // the points of a chain or an edge must be further apart than this
};

// In the units of geometry that has `meter` of them to a metre, with room for rounding coordinates of size `reach`.
Box2dLimits box2d_limits(double meter, double reach);

bool box2d_keeps_polygon(const Box2dLimits& limits, RingView polygon);

double drop_vertices_for_box2d(const Box2dLimits& limits, Rings& area);

// The shape's pieces must be the partition of `area`.
double repair_pieces_for_box2d(const Box2dLimits& limits, const Rings& area, const PartitionOptions& options,
                               BakedShape& baked);

// Thins out the shape's curves, loops, segments and capsules, and gives each loop at least four points.
double space_points_for_box2d(const Box2dLimits& limits, BakedShape& baked);

// Whether geometry in metres meets every limit.
bool box2d_keeps(const BakedGeometry& geometry);

}  // namespace collide
