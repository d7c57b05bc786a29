// The tests that look at every edge of a small convex polygon, with an edge in each vector lane. The instructions are
// chosen at run time, and each lane does the same operations in the same order, so every width gives the same bits.
#pragma once

#include <cstdint>

#include "geometry/ring.hpp"

namespace collide {

// The most vertices that these take. They need at least two.
inline constexpr std::size_t kSmallPolygon = 16;

// Edge i runs from vertex i to the next.
struct WidestEdges {
    double separation;   // how far the other shape is outside the edge; negative if it reaches past it
    std::uint32_t ties;  // a bit for each edge within `noise` of that: a's from bit 0, b's from bit kSmallPolygon
};

// The separating axis test, with `b` standing at `offset`.
WidestEdges widest_edges(RingView a, RingView b, Vec2 offset, double noise);

// The same without the ties. One of the two may be a single point.
double widest_separation(RingView a, RingView b, Vec2 offset);

struct ClosestEdges {
    double distance;
    std::uint32_t ties;  // a bit for each edge within `noise` of that
    std::uint32_t edge;  // the first of the nearest
    bool outside;
};

ClosestEdges closest_edges(RingView polygon, Vec2 point, double noise);

}  // namespace collide
