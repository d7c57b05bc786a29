// Moves one body in a straight line until it would overlap any of several others. Exact, never sampled.
//
// Each pair of pieces is a Minkowski difference in the space of translations, and the move is a ray from zero. The ray
// stops where it enters one that it goes on to penetrate, so sliding along a boundary, and past its seams, is no hit. A
// point or a curve can run between two differences and penetrate neither; it stops where the two pieces beside it touch
// each other, whichever shapes they belong to. The normal comes from a side that no other difference covers, never from
// a seam.
#pragma once

#include <optional>
#include <vector>

#include "narrowphase/2d/pair_tester.hpp"

namespace collide {

// Keeps its working memory between casts.
class Caster {
public:
    // `mover`, and every body added, must last until finish().
    void start(const Body& mover, Vec2 by, double tolerance);

    // Bodies may come in any order; those first met after limit() need not come at all.
    void add(std::uint32_t shape, const Body& body);
    const double& limit() const { return limit_; }

    // Of shapes hit at the same moment, the one with the lowest number.
    std::optional<CastHit<2>> finish();

private:
    // A pair of pieces that the move enters or grazes.
    struct Meeting {
        std::uint32_t shape;
        std::uint32_t fixed_piece;
        std::uint32_t moving_piece;
        const Body* body;
        double time;  // infinite for a graze
    };

    struct Stop {
        double time;
        const Meeting* meeting;
    };

    PairLimits limits_for(const Body& body) const;
    PiecePair pieces_of(const Meeting& meeting) const;
    void assign_difference(const Meeting& meeting, MinkowskiDifference& out) const;
    void add_pieces(Meeting meeting);
    double tie_time(const Body& body) const;
    void consider(std::optional<Stop>& best, Stop stop) const;
    void find_seam_stops(bool mover_is_thin, std::optional<Stop>& best);
    Vec2 exposed_normal(const Stop& stop);

    const Body* mover_ = nullptr;
    Bounds2 mover_bounds_;
    Vec2 by_;
    double length_ = 0;
    double tolerance_ = 0;
    double limit_ = 1;
    const Body* inside_body_ = nullptr;
    std::uint32_t inside_shape_ = 0;
    std::vector<Meeting> meetings_;
    std::vector<MinkowskiDifference> touched_;
    MinkowskiDifference difference_;
    PairTester tester_;
};

}  // namespace collide
