// Proves how far a convex hull, inside and all, can be from a solid.
//
// The hull is cut into convex cells until one of these bounds each:
// - Distance to a triangle is convex, so no point of a cell is farther from one than its corners are.
// - A ball round a point of the solid, out to the nearest face, is in the solid.
// - If a cell, shrunk about a point of the solid, meets no face, it is in the solid.
// Cells are cut along the mesh's own faces and edges where those are large, so flat faces need few cells however small
// the bound. Flat hulls, lines and points are cells too.
#pragma once

#include <cstddef>
#include <optional>

#include "decompose/3d/convex/cell.hpp"
#include "decompose/3d/convex/solid.hpp"

namespace collide::convex {

struct Proof {
    std::optional<double> bound;
    std::size_t cells = 0;  // that it took
};

// No bound if the hull strays farther than `limit`, or nearly so, or if it takes over limits::kHullProofCells.
Proof prove_within(const Solid& solid, const Cell& hull, double limit);

// A bound near the true distance, and no greater than `proved`.
double tightened_bound(const Solid& solid, const Cell& hull, double proved);

}  // namespace collide::convex
