// Tests between two convex pieces in 3D.
//
// The separating axis test tries the cores' face normals and the cross products of their edges: 15 axes for two boxes.
// Otherwise an edge is dropped if one vertex of the other piece lies deep behind both its faces, and a pair of the
// rest counts only if their arcs on the Gauss map cross. An axis from two edges is always measured on the whole pieces,
// so the rounding of nearly parallel edges can never show a gap that is not there.
//
// That gives the depth when the cores overlap but only a lower bound on a gap, which then comes from their nearest
// points. Radii are taken off last.
#pragma once

#include <vector>

#include "narrowphase/3d/closest.hpp"
#include "narrowphase/contact.hpp"

namespace collide::in_3d {

// A signed distance, negative inside, and the direction in which moving the second piece makes it grow.
struct Gap {
    double distance = 0;
    Vec3 normal;
    bool on_facet = false;  // the normal is that of a flat side of the cores' difference
    bool has_closest = false;
    Closest closest;
};

// The gap between the pieces' shadows on a unit axis.
inline double separation_along(const PiecePair& pair, Vec3 axis) {
    return dot(axis, pair.offset) - reach_along(pair.b.vertices, -axis) - reach_along(pair.a.vertices, axis) -
           pair.a.radius - pair.b.radius;
}

// Keeps its working memory between pairs.
class ConvexTester {
public:
    // If the distance is above `limits.reach`, it is merely some value that is too, measured along the normal.
    Gap gap(const PiecePair& pair, const PairLimits& limits);

    // False if the pieces are farther apart than `limits.reach`; otherwise it fills in the kind, the amount, the normal
    // and, if `with_points`, the points.
    bool contact(const PiecePair& pair, const PairLimits& limits, bool with_points, Contact<3>& contact);

    // Appends the outward normals of the flat sides of the cores' difference, some more than once.
    void add_facet_normals(const PiecePair& pair, std::vector<Vec3>& normals);

private:
    class BestAxis;

    struct Ridge {
        Vec3 start;
        Vec3 along;
        Vec3 into_left;  // along each face, away from the edge; zero for a segment
        Vec3 into_right;
    };

    struct Side {
        std::vector<std::uint32_t> witnesses;  // for each face, a vertex of the other piece that is far behind it
        std::vector<Ridge> ridges;
    };

    static bool try_faces(const PiecePair& pair, double sign, Side& side, BestAxis& best);
    static void find_ridges(const PiecePair& pair, double cutoff, Side& side);
    static void try_box_axes(const PiecePair& pair, BestAxis& best);
    void try_hull_axes(const PiecePair& pair, BestAxis& best);
    template <class Visit>
    void each_crossing(const Visit& visit) const;

    Side of_a_;
    Side of_b_;
};

// A point on or in both pieces, or halfway between them if they are apart.
Vec3 common_point(const PiecePair& pair, const Gap& gap, double noise);

}  // namespace collide::in_3d
