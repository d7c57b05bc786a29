// Cuts a convex ring down by a half-plane.
#pragma once

#include <vector>

#include "geometry/ring.hpp"

namespace collide {

// Keeps the part where the linear function `side` is not negative. What is left may be flat, or nothing. `kept` is
// working memory.
template <int D, class Side>
void clip_convex(std::vector<Vec<D>>& ring, const Side& side, std::vector<Vec<D>>& kept) {
    kept.clear();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec<D> next = ring[next_index(i, ring.size())];
        const double here = side(ring[i]);
        const double there = side(next);
        if (here >= 0) kept.push_back(ring[i]);
        if ((here < 0 && there > 0) || (here > 0 && there < 0))
            kept.push_back(lerp(ring[i], next, here / (here - there)));
    }
    ring.swap(kept);
}

template <int D, class Side>
void clip_convex(std::vector<Vec<D>>& ring, const Side& side) {
    std::vector<Vec<D>> kept;
    clip_convex(ring, side, kept);
}

}  // namespace collide
