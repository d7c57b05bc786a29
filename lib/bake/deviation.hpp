// How far one piece of geometry strays from another.
//
// The distance to one convex piece is convex along an edge, so the piece nearest to either end bounds the whole edge.
// Edges whose bound is above the farthest point found so far are halved.
#pragma once

#include "geometry/bounds_tree.hpp"
#include "geometry/pieces.hpp"

namespace collide {

// Each edge as a piece.
Pieces edges_of(const Rings& rings);

// The distance to the nearest of some polygons and segments.
class DistanceField {
public:
    // `pieces` must not be empty. `typical` is the size of the distances expected, and sets the precision.
    DistanceField(Pieces pieces, double typical);

    // The greatest distance of any point on the edges.
    double farthest_on_edges(RingView ring) const { return farthest_on_edges(ring, 0); }

    // The same for triangles, and their incentres: where a gap that is one triangle is widest.
    double farthest_in(const Pieces& triangles) const;

private:
    struct Sample {
        Vec2 at;
        std::uint32_t nearest;
        double distance;
    };

    Sample sample(Vec2 point, std::uint32_t guess) const;
    double farthest_on_edges(RingView ring, double known) const;
    double farthest_between(const Sample& a, const Sample& b, double known) const;

    Pieces pieces_;
    BoundsTree<2> tree_;
    double precision_;
};

}  // namespace collide
