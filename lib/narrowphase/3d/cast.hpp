// Moves one 3D body in a straight line until it would overlap any of several others. Exact, never sampled.
//
// The gap between two convex pieces is a convex function of time, so Newton's method reaches each level of it from
// above without passing it. The move stops where a gap closes and goes on to pass the tolerance, so sliding along a
// surface is no hit, or where a thin piece goes through an open surface or a curve. Shells and seams can also overlap
// while their pieces only touch; that can change only when pieces meet or part, so it is tested once in between.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "narrowphase/3d/pair_tester.hpp"

namespace collide::in_3d {

// Keeps its working memory between casts.
class Caster {
public:
    // `mover`, and every body added, must last until finish().
    void start(const Body& mover, Vec3 by, double tolerance);

    // Bodies may come in any order; those first met after limit() need not come at all.
    void add(std::uint32_t shape, const Body& body);
    const double& limit() const { return limit_; }

    // Of shapes hit at the same moment, the one with the lowest number.
    std::optional<CastHit<3>> finish();

private:
    struct Target {
        std::uint32_t shape;
        const Body* body;
        CompositeView pieces;
    };

    // The time for which a pair of pieces is in contact.
    struct Passage {
        const Target* target;
        std::uint32_t fixed_piece;
        std::uint32_t moving_piece;
        Interval times;
        bool stops;
        bool may_hide;
    };

    struct Stop {
        double time;
        const Target* target;
    };

    PairLimits limits_for(const Target& target) const;
    CompositePair pair_at(const Target& target, double time) const;
    double tie_time(const Target& target) const;
    void add_passage(const Target& target, std::uint32_t fixed_piece, std::uint32_t moving_piece);
    std::optional<Stop> first_hidden_stop(double before);
    const Target* overlapped_at(double time);
    const Target* pinching_at(double time);
    CastHit<3> hit_at(const Stop& stop);

    const Body* mover_ = nullptr;
    std::optional<CompositeView> moving_;
    Vec3 by_;
    double tolerance_ = 0;
    double limit_ = 1;
    const Target* inside_ = nullptr;
    std::deque<Target> targets_;
    std::vector<Passage> passages_;
    ConvexTester convex_;
    OverlapTest overlap_test_;
    SeamTester seams_;
    PairTester tester_;
};

}  // namespace collide::in_3d
