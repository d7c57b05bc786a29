// The part of an area that lies in a rectangle.
#pragma once

#include <cstddef>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "geometry/ring.hpp"

namespace collide {

// A ring that winds round each point of `view` as `ring` does, and stays in it; empty if nothing is left.
Ring cropped_ring(RingView ring, const Bounds2& view);

// Rings that are cropped again and again, each time at the cost of what is in view.
//
// Each ring is halved into runs of vertices, with their bounds. A run whose bounds miss the view is replaced by the
// line between its ends, which winds round the view in the same way.
class CroppableRings {
public:
    CroppableRings() = default;
    explicit CroppableRings(Rings rings);

    const Rings& rings() const { return rings_; }

    // As cropped_ring for each in turn, without the empty ones.
    Rings cropped(const Bounds2& view) const;

private:
    Rings rings_;
    std::vector<std::vector<Bounds2>> runs_;  // by ring; run i has the halves 2i + 1 and 2i + 2
    BoundsTree<2> tree_;
};

}  // namespace collide
