// Blockers grown by a body: for each convex piece, the places of the body's centre at which the two overlap.
//
// Each is their Minkowski difference with every side moved in by a small inset, so that a gap of exactly the body's
// size stays open as a thin corridor. Pieces that meet still overlap by nearly the whole body, so no seam opens.
//
// Round corners become tangents, which lie outside them. There is one along each side and each axis, and one across
// every gap that the others might have closed.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/pieces.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"

namespace collide {

// A convex polygon as two chains, each strictly ascending in x and spanning its bounds.
struct Obstacle {
    Bounds2 bounds;
    std::uint32_t lower = 0;  // where each chain starts in Obstacles::vertices
    std::uint32_t upper = 0;
    std::uint32_t end = 0;
};

struct Obstacles {
    std::vector<Obstacle> list;
    std::vector<Vec2> vertices;

    RingView lower(const Obstacle& of) const { return {vertices.data() + of.lower, of.upper - of.lower}; }
    RingView upper(const Obstacle& of) const { return {vertices.data() + of.upper, of.end - of.upper}; }
};

// `body` must be more than twice `inset` across. Throws Error past limits::kReachVertices or kReachPairs.
Obstacles grow_blockers(const Pieces& blockers, const Piece& body, double inset);

// The difference as a piece, which borrows `core`. Unlike other pieces it may have flat corners.
Piece as_piece(const MinkowskiDifference& difference, Ring& core);

// Throws that Error if so many pairs of pieces lie within a body of each other.
void require_reach_pairs_within_limit(std::size_t pairs);

}  // namespace collide
