// The body whose reach is asked for.
#pragma once

#include <string_view>

#include "narrowphase/2d/body.hpp"

namespace collide {

// One piece, relative to the centre of its bounds. That point is in it, and is the same for bodies that differ only in
// where they stand, so those share their work.
struct ConvexBody {
    Ring core;
    double radius = 0;

    Piece piece() const { return {core, radius}; }
    Vec2 size() const { return piece_bounds(piece()).size(); }

    // Along a unit direction.
    double width(Vec2 direction) const;

    friend bool operator==(const ConvexBody&, const ConvexBody&) = default;
};

struct PlacedBody {
    ConvexBody body;
    Vec2 centre;
};

// Throws Error, which calls it `name`, unless it is convex.
PlacedBody convex_body(const Body& body, std::string_view name);

// Whether they are one shape in one place, to within `slack`.
bool coincide(const PlacedBody& placed, const Body& other, double slack);

// The body, made at least `width` across in every direction by growing it only where it is not.
ConvexBody thickened(ConvexBody body, double width);

// A polygon for a picture.
Ring outline_of(const PlacedBody& placed);

}  // namespace collide
