// No index at all: every box against every other. The reference for the rest, and the quickest for a few boxes.
#pragma once

#include "broadphase/index.hpp"

namespace collide {

template <int D>
std::unique_ptr<Index<D>> make_pairwise(const IndexInput<D>& input);

}  // namespace collide
