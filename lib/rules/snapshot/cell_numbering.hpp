// The cells of an editor's grid that an area lies in.
//
// A cell counts if an edge of the area passes through it, or if its centre is inside; an area that only lines its edge
// does not count. A square grid is scanned row by row. Any other is four such grids, one for each parity of column and
// row, in which a cell is an outline within its square.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "scene/shapes_2d.hpp"

namespace collide {

struct CellNumbering {
    std::vector<Transform> grids;  // from the world to unit squares: one, or four in the order of a lattice's corners
    Ring outline;                  // of a cell in its square, if there are four
};

// Nothing unless the part is tiles on one grid.
std::optional<CellNumbering> cell_numbering_of(const Part& part);

// Columns and rows, in reading order. None if there would be more than `most`.
std::vector<std::array<std::int64_t, 2>> cells_under(const Rings& area, const CellNumbering& numbering,
                                                     std::size_t most);

}  // namespace collide
