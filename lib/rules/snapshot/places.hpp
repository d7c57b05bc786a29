// The connected areas that a 2D shape gained and lost, and the cells of its tile grid that they lie in.
//
// Rings that both versions have are dropped, and one sweep each way takes the difference. Edges that differ by rounding
// are first made equal, or a sliver along them would join places that are apart. Areas that meet at a corner are apart,
// and one that lies wholly within the tolerance of the other version is no change. Curves and points have no area, and
// round parts count as polygons.
#pragma once

#include <optional>
#include <vector>

#include "rules/finding.hpp"
#include "rules/snapshot/cell_numbering.hpp"
#include "rules/world_shape.hpp"

namespace collide {

// Added places first, each kind from the least y and then x. Throws Error past a limit.
std::vector<ChangedPlace> changed_places(const WorldShape& old, const WorldShape& now,
                                         const std::optional<CellNumbering>& old_cells,
                                         const std::optional<CellNumbering>& new_cells, double tolerance);

}  // namespace collide
