// A sparse grid of many levels.
//
// A box is stored once, in the cell of its low corner, on the finest level whose cells are no smaller than it; each
// level's cells are four times the last's, and length along x is levelled apart from height, so that a long wall does
// not coarsen its neighbours. Only occupied rows of cells exist, found by hashing, so distance costs nothing. Each row
// is one run sorted along x, which makes a dense clump a short sweep rather than all pairs of a cell. Pairs come from
// each row with itself and with the rows whose bounds it meets.
#pragma once

#include <optional>

#include "broadphase/index.hpp"

namespace collide {

// Without a `cell_size`, the finest level's is taken from a sample of the boxes.
template <int D>
std::unique_ptr<Index<D>> make_grid(const IndexInput<D>& input, std::optional<double> cell_size);

}  // namespace collide
