// Whether two bodies overlap where they stand, and what is in the way if they do.
#pragma once

#include <optional>
#include <vector>

#include "narrowphase/2d/seams.hpp"

namespace collide {

// Keeps its working memory between pairs.
class OverlapTest {
public:
    // Whether one reaches more than `limits.slack` into the other, or crosses it.
    bool overlaps(const CompositePair& pair, const PairLimits& limits) { return test(pair, limits, true); }

    // The same, but quicker: touching() may then also list pieces that are a little farther apart.
    bool blocked(const CompositePair& pair, const PairLimits& limits) { return test(pair, limits, false); }

    // The same again, but it looks on briefly for a much deeper pair of pieces, which blocks much more.
    bool blocked_deeply(const CompositePair& pair, const PairLimits& limits);

    // After an overlap: whether no one pair of pieces shows it.
    bool is_hidden() const { return hidden_.has_value(); }

    // After an overlap: a point in both bodies.
    Vec2 common_point(const CompositePair& pair, const PairLimits& limits);

    // After an overlap at `pair.offset + moved`: a convex set of translations from `pair.offset` that holds `moved`,
    // all of which overlap.
    void describe_difference(const CompositePair& pair, Vec2 moved, MinkowskiDifference& difference) const;

    // After none: the pairs of pieces within the slack of each other.
    const std::vector<TouchingPieces>& touching() const { return touching_; }

    // Work done so far, in tests of two boxes or their like.
    std::size_t steps() const { return steps_; }

private:
    bool test(const CompositePair& pair, const PairLimits& limits, bool true_gaps);
    double measure_gap(const CompositePair& pair, std::uint32_t a, std::uint32_t b, PairLimits limits, bool true_gap);
    bool conclude(const CompositePair& pair, const PairLimits& limits, bool pieces_overlap);

    std::vector<TouchingPieces> touching_;
    TouchingPieces overlapping_{};
    std::optional<HiddenOverlap> hidden_;
    MinkowskiDifference scratch_;
    std::size_t steps_ = 0;
};

}  // namespace collide
