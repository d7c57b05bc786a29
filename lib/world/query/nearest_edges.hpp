// The nearest edge in every direction from one point.
//
// Directions are split into four quarters. Within one, an edge's nearness (one over its distance along the quarter's
// axis) is a linear function of the direction's slope, so the nearest edges are the upper envelope of line segments,
// and no angle is ever computed. Edges may cross and come in any order. A slit narrower than tolerance::kGlimpse is
// ignored, so that no light passes between two that meet. All coordinates are relative to the viewer.
#pragma once

#include <array>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/ring.hpp"
#include "support/function_ref.hpp"

namespace collide {

class NearestEdges {
public:
    // Sight ends at `limit`, which must have the viewer strictly inside.
    explicit NearestEdges(const Bounds2& limit);

    // Either way round. An edge in line with the viewer hides nothing.
    void add_edge(Vec2 a, Vec2 b);

    // Hides everything in the directions that the edge spans, however near.
    void add_blind_spot(Vec2 a, Vec2 b);

    // False only if all of `bounds` is hidden.
    bool may_show(const Bounds2& bounds) const;

    // Calls `accept(from, to)` with the stretches of a segment that are on or before the nearest edges, until it
    // returns true. A mere point of a longer segment is not a stretch.
    bool find_seen(Vec2 a, Vec2 b, FunctionRef<bool(Vec2, Vec2)> accept) const;

    // The visible area as a ring with positive area, cut by a circle; empty if nothing can be seen.
    Ring outline(double radius) const;

private:
    // Nearness as a function of slope.
    struct Line {
        double at_zero;
        double rate;

        double at(double slope) const { return at_zero + rate * slope; }
        bool operator==(const Line&) const = default;
    };

    struct Span {
        double end;  // it begins where the one before ends, or at -1
        Line line;
    };

    using Quarter = std::vector<Span>;

    void add(Vec2 a, Vec2 b, bool blind);
    void raise(Quarter& quarter, Interval slopes, Line line);

    std::array<Quarter, 4> quarters_;
    Quarter scratch_;
};

}  // namespace collide
