#include "narrowphase/probe.hpp"

namespace collide {

bool Probe::test(const CompositePair& pair, const PairLimits& limits, bool true_gaps) {
    PairLimits in_contact = limits;
    in_contact.reach = limits.slack;
    touching_.clear();
    hidden_.reset();
    const Bounds2 around = grown(Bounds2{pair.offset, pair.offset}, limits.slack);
    std::size_t steps = 0;
    const auto may_meet = [&](const Bounds2& a, const Bounds2& b) {
        ++steps;
        return intersects(difference(a, b), around);
    };
    const bool deep = pair.a.tree().find_pair(pair.b.tree(), may_meet, [&](std::uint32_t a, std::uint32_t b) {
        const PiecePair pieces = pair.pieces(a, b);
        steps += pieces.a.size() + pieces.b.size();
        const bool by_axes = !true_gaps && are_small_polygons(pieces);
        overlapping_ = {a, b,
                        by_axes ? widest_separation(pieces.a.vertices, pieces.b.vertices, pieces.offset)
                                : pieces_gap(pieces, in_contact, scratch_)};
        if (std::abs(overlapping_.gap) <= limits.slack) touching_.push_back(overlapping_);
        return overlapping_.gap < -limits.slack;
    });
    steps_ += steps;
    if (!deep) hidden_ = find_hidden_overlap(pair, touching_, limits);
    return deep || hidden_;
}

void Probe::deepen(const CompositePair& pair, const PairLimits& limits) {
    constexpr double kMuchDeeper = 1.5;
    constexpr std::size_t kMostSteps = 4000;
    if (hidden_) return;
    const std::size_t last_step = steps_ + kMostSteps;
    double wanted = overlapping_.gap * kMuchDeeper;
    // Pieces overlap no deeper than their bounds.
    const auto least_gap = [&](const Bounds2& a, const Bounds2& b) {
        const Bounds2 overlap = moved(difference(a, b), -pair.offset);
        return ++steps_ > last_step ? kInfinity : largest(highest(overlap.min, -overlap.max));
    };
    pair.a.tree().best_pairs(pair.b.tree(), least_gap, wanted, [&](std::uint32_t a, std::uint32_t b) {
        const PiecePair pieces = pair.pieces(a, b);
        steps_ += pieces.a.size() + pieces.b.size();
        const double gap = pieces_gap(pieces, limits, scratch_);
        if (gap >= overlapping_.gap) return;
        overlapping_ = {a, b, gap};
        wanted = gap * kMuchDeeper;
    });
}

Vec2 Probe::common_point(const CompositePair& pair, const PairLimits& limits) {
    if (hidden_) return hidden_->point;
    Contact<2> contact;
    pieces_contact(pair.pieces(overlapping_.a, overlapping_.b), limits, scratch_, contact);
    return contact.points[0];
}

void Probe::describe_blocker(const CompositePair& pair, Vec2 moved, Obstacle& blocker) const {
    const Vec2 origin;
    if (hidden_) return blocker.assign({hidden_->region, hidden_->radius}, {{&origin, 1}}, -moved);
    blocker.assign(pair.a.pieces()[overlapping_.a], pair.b.pieces()[overlapping_.b], pair.offset);
}

}  // namespace collide
