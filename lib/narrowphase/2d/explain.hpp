// The separating axis test, shown in full instead of stopping at the first gap.
#pragma once

#include <string>
#include <vector>

#include "geometry/bounds.hpp"
#include "narrowphase/2d/body.hpp"

namespace collide {

template <int D>
struct AxisTrial {
    std::string source;  // where the axis comes from: "edge 2 of a"
    Vec<D> axis;         // turned to point from a to b
    Interval a;          // the pieces' shadows on it, in world coordinates
    Interval b;

    // Negative where the shadows overlap.
    double gap() const { return b.low - a.high; }
};

template <int D>
struct PieceTrial {
    std::size_t a_piece = 0;
    std::size_t b_piece = 0;
    std::vector<AxisTrial<D>> axes;  // the widest gap first
};

template <int D>
struct PieceTrials {
    std::size_t a_pieces = 0;
    std::size_t b_pieces = 0;
    std::vector<PieceTrial<D>> pairs;  // the deepest or nearest first
};

// The axes of the limits::kExplainedPairs pairs of pieces that matter most.
PieceTrials<2> try_axes(const Body& a, const Body& b);

}  // namespace collide
