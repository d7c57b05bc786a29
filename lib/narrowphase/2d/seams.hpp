// Overlaps that no pair of pieces shows.
//
// A body with area cannot hide between two pieces, but a point or a curve can: it may lie along a seam, or cross
// another curve exactly at a joint, and only touch each piece. These tests look at the touching pairs together.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "narrowphase/2d/body.hpp"
#include "narrowphase/2d/convex.hpp"

namespace collide {

// Two bodies in the first one's frame.
struct CompositePair {
    const Composite& a;
    const Composite& b;
    Vec2 offset;

    PiecePair pieces(std::uint32_t of_a, std::uint32_t of_b) const {
        return {a.pieces()[of_a], b.pieces()[of_b], offset};
    }
};

struct TouchingPieces {
    std::uint32_t a;
    std::uint32_t b;
    double gap;
};

struct HiddenOverlap {
    Vec2 point;         // in both bodies
    Ring translations;  // of b: with `radius`, a convex set around zero, all of which overlap
    double radius = 0;
};

// `touching` is every pair of pieces within `limits.slack`; none may overlap by more.
std::optional<HiddenOverlap> find_hidden_overlap(const CompositePair& pair, std::span<const TouchingPieces> touching,
                                                 const PairLimits& limits);

struct PlacedPiece {
    Piece piece;
    Vec2 offset;
    double seam_width;
};

// Whatever runs along a line is caught if it reaches past `stretch.low` and starts before `stretch.high`.
struct Pinch {
    Interval stretch;   // distances along the line; reversed for a step, all of which must be covered
    std::size_t first;  // the index of a piece that is met at `stretch.low`
};

// Where a line runs between two pieces on opposite sides that touch each other, or that a curve along the line joins,
// as on a staircase. `direction` has unit length.
std::vector<Pinch> find_pinches(Vec2 start, Vec2 direction, std::span<const PlacedPiece> pieces, double slack);

}  // namespace collide
