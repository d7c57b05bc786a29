// The space that a shape takes up in the world, with nothing left of how it was written or cut.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "decompose/3d/flatten.hpp"
#include "geometry/bounds.hpp"
#include "scene/shapes_2d.hpp"

namespace collide {

// All within `radius` of a segment: a capsule, a circle if the ends are equal, or a point.
struct Round {
    Vec2 from;
    Vec2 to;
    double radius = 0;

    friend bool operator==(const Round&, const Round&) = default;
};

// The union of its members.
struct WorldShape {
    Rings outlines;  // of its polygons, united: clean, with the inside on the left
    std::vector<Round> rounds;
    Rings curves;              // a closed one repeats its first point
    PlacedMeshes meshes = {};  // in 3D, where the others are empty

    friend bool operator==(const WorldShape&, const WorldShape&) = default;
};

// How far, at most, one world shape sticks out of another, and where.
struct Overhang {
    double distance = 0;
    Vec3 position;
};

// Throws Error past limits::kExpandedVertices.
WorldShape world_shape_of(const Part& part);

// Rounded to 9 decimals and put in one order, so that a shape gives the same text however it was written.
WorldShape canonical(WorldShape world_shape);

WorldShape moved(WorldShape world_shape, Vec3 by);
Bounds3 world_shape_bounds(const WorldShape& world_shape);

// Its area; in 3D, the sum of its parts' volumes.
double world_shape_extent(const WorldShape& world_shape);

// Corners of outlines, points of curves, and centres of round parts.
std::size_t vertex_count(const WorldShape& world_shape);

// Nothing if no point of `inner` is more than `allowed` outside the union of `outer`, which must not be empty.
// Throws Error past limits::kOverhangSteps.
std::optional<Overhang> overhang_beyond(const WorldShape& inner, std::span<const WorldShape* const> outer,
                                        double allowed);
std::optional<Overhang> overhang_beyond(const WorldShape& inner, const WorldShape& outer, double allowed);

}  // namespace collide
