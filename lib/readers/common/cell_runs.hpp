// The filled cells of a square grid, as tilemaps.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "readers/context.hpp"
#include "support/function_ref.hpp"

namespace collide {

// Cells side by side in a row that hold the same value.
struct CellRun {
    std::int64_t x;
    std::int64_t y;
    std::uint32_t length;
    std::uint32_t value;  // as in TileGrid
};

// Lengthens the last run if `run` carries it on.
void add_run(std::vector<CellRun>& runs, const CellRun& run, const SourceLocation& place, ReadContext& context);

struct SquareGrid {
    Vec2 cell;
    Vec2 origin;  // the low corner of cell (0, 0)
    SourceLocation place;
};

CellLattice lattice_of(Ring outline, FunctionRef<Vec2(int column, int row)> corner_of);

// One tilemap, unless it would be huge and nearly empty, as when a map has islands far apart. There must be a run.
Part tilemaps_of(std::span<const CellRun> runs, std::vector<Prototype> tiles, const SquareGrid& square,
                 ReadContext& context);

}  // namespace collide
