// Whether two 3D bodies overlap where they stand, and what is in the way if they do.
#pragma once

#include <vector>

#include "narrowphase/3d/seams.hpp"

namespace collide::in_3d {

struct PieceGap {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Gap gap;
};

struct Overlap {
    enum class Kind : std::uint8_t {
        pieces,    // the two pieces overlap
        inside_a,  // the piece of b is in a shell of a
        inside_b,
        hidden,  // the two pieces touch, at a point where the bodies cannot be parted
    };

    Kind kind = Kind::pieces;
    PieceGap pieces;
    Vec3 point;  // in both bodies
};

// Keeps its working memory between pairs.
class OverlapTest {
public:
    // Whether one reaches more than `limits.slack` into the other, or crosses it. Of the first `choices` pairs of
    // pieces that overlap, it keeps the deepest.
    bool overlaps(const CompositePair& pair, const PairLimits& limits, std::size_t choices = 1);

    const Overlap& overlap() const { return overlap_; }

    // After none: the pairs of pieces within the slack of each other.
    const std::vector<PieceGap>& touching() const { return touching_; }

    // Work done so far, in tests of two boxes or their like. Searches that use it add their own.
    std::size_t& steps() { return steps_; }

private:
    bool pieces_overlap(const CompositePair& pair, const PairLimits& limits, std::size_t choices);
    bool holds_part(const CompositePair& pair, const PairLimits& limits, Overlap::Kind kind);
    bool hides_overlap(const CompositePair& pair, const PairLimits& limits);

    Overlap overlap_;
    std::vector<PieceGap> touching_;
    ConvexTester tester_;
    SeamTester seams_;
    std::size_t steps_ = 0;
};

// Of the normals of pieces that touch, the one that most of them share, so that it belongs to a true surface and not
// to a seam. Ties go to the higher `merit`, and normals whose merit is negative are not taken.
std::optional<Vec3> resting_normal(std::span<const PiecePair> touching, const PairLimits& limits,
                                   FunctionRef<int(Vec3)> merit);

}  // namespace collide::in_3d
