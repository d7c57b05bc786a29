// Cuts an area into few convex pieces: the careful counterpart of the quick cut that finding contacts uses.
//
// A face whose edges all run along the axes becomes the fewest rectangles. A face with one ring becomes the fewest
// pieces by diagonals if it is within the limits. Any other starts from the quick partition and is improved by solving
// overlapping windows of it exactly. Under a vertex cap, large pieces are then split and the windows run again.
#pragma once

#include <cstdint>

#include "decompose/2d/fewest_pieces.hpp"
#include "geometry/pieces.hpp"

namespace collide {

enum class PartitionMethod : std::uint8_t { fewest, fast, triangles };

struct PartitionOptions {
    PartitionMethod method = PartitionMethod::fewest;
    PieceRules rules;
    bool rectangles = true;  // false: cut faces along the axes by diagonals, like any other
};

// `area` must be clean: rings with the inside on the left that never cross and touch only at shared vertices.
void add_partition(const Rings& area, const PartitionOptions& options, Pieces& out);

}  // namespace collide
