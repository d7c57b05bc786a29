// Which of the gaps on a way out is the one to close.
//
// A gap is the shortest line between two pieces, if nothing else is as near to its middle. Those that the way crosses
// are found by growing a disc from the nearest blocker until it touches another. A hole in a side of the blockers'
// bounds is the leak. Otherwise it is the last gap between long walls that is not far wider than the others, since
// earlier ones are doors, and later ones lie among the scenery or between the wings of a building.
#pragma once

#include <optional>

#include "world/reach/blockers.hpp"

namespace collide {

// `way` is that of the centre of a body of this size, and ends outside the blockers' bounds. If it also starts there,
// the opening is its start, with no width.
Opening find_leak(const Blockers& blockers, const Ring& way, Vec2 body_size, double slack);

// Of the gaps between walls that the way crosses, the last of the narrowest.
std::optional<Opening> narrowest_gap(const Blockers& blockers, const Ring& way, Vec2 body_size, double slack);

// The gap that `point` is in or before, if there is one.
std::optional<Opening> gap_around(const Blockers& blockers, Vec2 point, double slack);

}  // namespace collide
