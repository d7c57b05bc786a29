// Removes vertices while staying near the original and keeping its topology.
//
// The vertex whose loss moves the outline least goes first. It may go only if every original vertex between its
// neighbours stays within the distance of the new edge, and if the triangle that it cuts off holds no other vertex. So
// no edges come to cross, no ring changes sides, pinches stay, and every ring keeps three vertices. The tests are
// exact.
#pragma once

#include <vector>

#include "geometry/ring.hpp"
#include "scene/shapes_2d.hpp"
#include "support/function_ref.hpp"

namespace collide {

// Given a vertex between its present neighbours, whether it may be removed.
using VertexFilter = FunctionRef<bool(Vec2 before, Vec2 vertex, Vec2 after)>;

// Each returns how far the result strays from the original, which is at most `within`.
double simplify(Rings& area, double within);
double simplify(Rings& area, double within, VertexFilter may_remove);

// An open curve keeps its ends.
double simplify(std::vector<Polyline>& curves, double within, VertexFilter may_remove);

inline constexpr auto kAnyVertex = [](Vec2, Vec2, Vec2) { return true; };

}  // namespace collide
