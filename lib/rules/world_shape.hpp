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
struct Footprint {
    Rings outlines;  // of its polygons, united: clean, with the inside on the left
    std::vector<Round> rounds;
    Rings curves;       // a closed one repeats its first point
    Lumps solids = {};  // in 3D, where the others are empty

    friend bool operator==(const Footprint&, const Footprint&) = default;
};

// How far, at most, one footprint sticks out of another, and where.
struct Reach {
    double distance = 0;
    Vec3 position;
};

// Throws Error past limits::kExpandedVertices.
Footprint footprint_of(const Part& part);

// Rounded to 9 decimals and put in one order, so that a shape gives the same text however it was written.
Footprint canonical(Footprint footprint);

Footprint moved(Footprint footprint, Vec3 by);
Bounds3 footprint_bounds(const Footprint& footprint);

// Its area; in 3D, the sum of its parts' volumes.
double footprint_extent(const Footprint& footprint);

// Corners of outlines, points of curves, and centres of round parts.
std::size_t vertex_count(const Footprint& footprint);

// Nothing if no point of `inner` is more than `allowed` outside the union of `outer`, which must not be empty.
// Throws Error past limits::kReachSteps.
std::optional<Reach> reach_beyond(const Footprint& inner, std::span<const Footprint* const> outer, double allowed);
std::optional<Reach> reach_beyond(const Footprint& inner, const Footprint& outer, double allowed);

}  // namespace collide
