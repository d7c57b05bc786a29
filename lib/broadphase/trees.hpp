// The two indexes that divide space recursively. Both keep each box once, end in short sorted runs, and prune by the
// bounds of what a node really holds.
#pragma once

#include "broadphase/index.hpp"

namespace collide {

// A loose quadtree; in 3D an octree. A cell is halved on every axis about the middle of its boxes' centres, so one
// far-away box costs one level. A box goes to the quarter that has its centre, unless it is larger than a quarter.
template <int D>
std::unique_ptr<Index<D>> make_quadtree(const IndexInput<D>& input);

// A binary space partition. Each node's plane is a face of one of its boxes, chosen from a sample to balance the two
// sides and cut few boxes; those it does cut form a subtree on the plane. Casts and searches take the viewer's side
// first, then the plane, then the far side.
template <int D>
std::unique_ptr<Index<D>> make_bsp(const IndexInput<D>& input);

}  // namespace collide
