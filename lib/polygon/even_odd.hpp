// The area that any set of rings encloses an odd number of times, as clean faces.
//
// Edges that appear twice cancel. A sweep from low x to high x then finds which side of each edge is filled, and joins
// each hole to the last vertex seen beside it, which is always visible. If the sweep meets a crossing or a vertex on an
// edge, the rings are noded and it starts again. Last, walking each edge with the filled side on the left, and always
// taking the sharpest turn, traces the faces.
//
// Repeated points, either winding, collinear runs, spikes, pinches, touching holes and islands need no special case.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/ring.hpp"

namespace collide {

// The most vertices that is_short_and_simple accepts.
inline constexpr std::size_t kShortRing = 64;

// One connected area. Its rings have the inside on the left, never cross, and touch only at shared vertices; a ring
// may pass through a vertex more than once, as when a hole touches the outline.
struct Face {
    Rings rings;  // the outline, then the holes that do not touch it
    Ring joined;  // all of them as one ring, with a doubled edge leading to each hole
};

struct Filled {
    std::vector<Face> faces;
    std::vector<Vec2> crossings;  // where the rings pass through themselves or each other
};

// Throws Error if the rings cannot be noded.
Filled fill_even_odd(Rings rings);

// The rings of all its faces.
Rings clean_rings(Rings rings);

enum class Noding : std::uint8_t { done, too_many_crossings, unresolved };

struct PositiveFill {
    Noding noding;
    Rings rings;  // if it is done

    Rings or_throw() &&;
};

// The same for the area that the rings wind round a positive number of times: the union of areas whose inside is on the
// left, less any that are reversed. Flat vertices stay.
PositiveFill fill_positive(Rings rings);

// A quick, exact test that a short ring neither crosses nor touches itself. False for long rings, untested.
bool is_short_and_simple(RingView ring);

}  // namespace collide
