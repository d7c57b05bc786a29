// Tests between two convex pieces. Each works in the first piece's frame, with the second standing at `offset`.
//
// Circles, rects and small polygons have short paths. Polygons use the separating axis test, which gives the depth when
// they overlap but only a lower bound on a gap, so a pair that is nearly in contact, like any other kind of pair, goes
// on to the Minkowski difference for its true distance.
#pragma once

#include "geometry/pieces.hpp"
#include "narrowphase/2d/edge_tests.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"
#include "narrowphase/contact.hpp"

namespace collide {

struct PiecePair {
    Piece a;
    Piece b;
    Vec2 offset;
};

// Each returns false if the pieces are farther apart than `limits.reach`; otherwise it fills in the kind, the amount,
// the normal and the points. `scratch` is working memory.
bool circles_contact(const PiecePair& pair, const PairLimits& limits, Contact<2>& contact);
bool rects_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch, Contact<2>& contact);
bool polygon_circle_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch,
                            Contact<2>& contact);
bool polygons_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch,
                      Contact<2>& contact);
bool pieces_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch, Contact<2>& contact);

// The signed distance between any two pieces; if that is above `limits.reach`, merely some value that is too.
double pieces_gap(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch);

inline bool are_small_polygons(const PiecePair& pair) {
    return pair.a.radius + pair.b.radius == 0 && std::min(pair.a.size(), pair.b.size()) > 2 &&
           std::max(pair.a.size(), pair.b.size()) <= kSmallPolygon;
}

}  // namespace collide
