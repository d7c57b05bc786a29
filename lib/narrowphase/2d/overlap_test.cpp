#include "narrowphase/2d/overlap_test.hpp"

#include "scene/limits.hpp"

namespace collide {

bool OverlapTest::test(const CompositePair& pair, const PairLimits& limits, bool true_gaps) {
    touching_.clear();
    const Bounds2 around = grown(Bounds2{pair.offset, pair.offset}, limits.slack);
    std::size_t steps = 0;
    const auto may_meet = [&](const Bounds2& a, const Bounds2& b) {
        ++steps;
        return intersects(difference(a, b), around);
    };
    bool deep = false;
    const auto is_deep = [&](std::uint32_t a, std::uint32_t b) {
        overlapping_ = {a, b, measure_gap(pair, a, b, limits, true_gaps)};
        return deep = overlapping_.gap < -limits.slack;
    };
    if (pair.a.is_crowded() || pair.b.is_crowded()) {
        double wanted = limits.slack;
        const auto visit = [&](std::uint32_t a, std::uint32_t b) {
            if (is_deep(a, b)) wanted = -kInfinity;
        };
        pair.a.oriented_tree().for_each_pair(pair.b.oriented_tree(), {pair.offset, wanted, false, steps, visit});
    } else {
        pair.a.tree().find_pair(pair.b.tree(), may_meet, is_deep);
    }
    steps_ += steps;
    return conclude(pair, limits, deep);
}

bool OverlapTest::blocked_deeply(const CompositePair& pair, const PairLimits& limits) {
    constexpr double kMuchDeeper = 1.5;
    // Slivers side by side are all about as deep as each other.
    const bool crowded = pair.a.is_crowded() || pair.b.is_crowded();
    const std::size_t more_steps = crowded ? limits::kDeeperPairSteps / 64 : limits::kDeeperPairSteps;
    touching_.clear();
    overlapping_.gap = -limits.slack;
    double wanted = limits.slack;
    std::size_t last_step = SIZE_MAX;
    std::size_t steps = 0;
    // Pieces overlap no deeper than their bounds.
    const auto gap_of_bounds = [&steps, offset = pair.offset](const Bounds2& a, const Bounds2& b) {
        ++steps;
        return largest(highest(a.min - offset - b.max, b.min - (a.max - offset)));
    };
    const auto visit = [&](std::uint32_t a, std::uint32_t b) {
        if (const double gap = measure_gap(pair, a, b, limits, false); gap < overlapping_.gap) {
            overlapping_ = {a, b, gap};
            wanted = gap * kMuchDeeper;
            last_step = std::min(last_step, steps_ + steps + more_steps);
        }
        if (steps_ + steps > last_step) wanted = -kInfinity;
    };
    if (crowded) {
        pair.a.oriented_tree().for_each_pair(pair.b.oriented_tree(), {pair.offset, wanted, true, steps, visit});
    } else {
        pair.a.tree().best_pairs(pair.b.tree(), gap_of_bounds, wanted, visit);
    }
    steps_ += steps;
    return conclude(pair, limits, overlapping_.gap < -limits.slack);
}

double OverlapTest::measure_gap(const CompositePair& pair, std::uint32_t a, std::uint32_t b, PairLimits limits,
                                bool true_gap) {
    const PiecePair pieces = pair.pieces(a, b);
    steps_ += pieces.a.size() + pieces.b.size();
    limits.reach = limits.slack;
    const double gap = !true_gap && are_small_polygons(pieces)
                           ? widest_separation(pieces.a.vertices, pieces.b.vertices, pieces.offset)
                           : pieces_gap(pieces, limits, scratch_);
    if (std::abs(gap) <= limits.slack) touching_.push_back({a, b, gap});
    return gap;
}

bool OverlapTest::conclude(const CompositePair& pair, const PairLimits& limits, bool pieces_overlap) {
    hidden_.reset();
    if (pieces_overlap) return true;
    constexpr std::size_t kStepsToLookForHidden = 128;
    steps_ += kStepsToLookForHidden * touching_.size();
    hidden_ = find_hidden_overlap(pair, touching_, limits);
    return hidden_.has_value();
}

Vec2 OverlapTest::common_point(const CompositePair& pair, const PairLimits& limits) {
    if (hidden_) return hidden_->point;
    Contact<2> contact;
    pieces_contact(pair.pieces(overlapping_.a, overlapping_.b), limits, scratch_, contact);
    return contact.points[0];
}

void OverlapTest::describe_difference(const CompositePair& pair, Vec2 moved, MinkowskiDifference& difference) const {
    const Vec2 origin;
    if (hidden_) return difference.assign({hidden_->translations, hidden_->radius}, {{&origin, 1}}, -moved);
    difference.assign_near(pair.a.pieces()[overlapping_.a], pair.b.pieces()[overlapping_.b], pair.offset, moved, 0);
}

}  // namespace collide
