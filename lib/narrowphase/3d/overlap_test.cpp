#include "narrowphase/3d/overlap_test.hpp"

#include <algorithm>
#include <set>

#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"

namespace collide::in_3d {

bool OverlapTest::overlaps(const CompositePair& pair, const PairLimits& limits, std::size_t choices) {
    const PairLimits close({.tolerance = limits.slack - limits.noise}, limits.noise);
    return pieces_overlap(pair, close, choices) || holds_part(pair, close, Overlap::Kind::inside_a) ||
           holds_part(pair, close, Overlap::Kind::inside_b) || hides_overlap(pair, close);
}

bool OverlapTest::pieces_overlap(const CompositePair& pair, const PairLimits& limits, std::size_t choices) {
    touching_.clear();
    std::size_t found = 0;
    const auto are_close = [&](const Bounds3& a, const Bounds3& b) {
        ++steps_;
        return intersects(grown(a, limits.slack), moved(b, pair.offset));
    };
    pair.a.tree().find_pair(pair.b.tree(), are_close, [&](std::uint32_t a, std::uint32_t b) {
        const PiecePair pieces = pair.pieces(a, b);
        const Gap gap = tester_.gap(pieces, limits);
        steps_ += 6 + (pieces.a.edges.size() + pieces.b.edges.size()) / 2;
        if (gap.distance > limits.slack) return false;
        if (gap.distance >= -limits.slack) {
            touching_.push_back({a, b, gap});
            return false;
        }
        const Gap& known = overlap_.pieces.gap;
        const double allowance = gap.on_facet == known.on_facet ? 0 : gap.on_facet ? limits.noise : -limits.noise;
        if (found == 0 || gap.distance < known.distance + allowance) overlap_.pieces = {a, b, gap};
        return ++found == choices;
    });
    if (found == 0) return false;
    overlap_.kind = Overlap::Kind::pieces;
    overlap_.point = common_point(pair.pieces(overlap_.pieces.a, overlap_.pieces.b), overlap_.pieces.gap, limits.noise);
    return true;
}

// No surfaces cross, so one point tells for each connected part.
bool OverlapTest::holds_part(const CompositePair& pair, const PairLimits& limits, Overlap::Kind kind) {
    const bool in_a = kind == Overlap::Kind::inside_a;
    const Composite& outer = in_a ? pair.a : pair.b;
    const Composite& inner = in_a ? pair.b : pair.a;
    if (!outer.has_shells()) return false;
    for (const std::uint32_t anchor : inner.anchors()) {
        const Polytope& piece = inner.pieces()[anchor];
        const Vec3 point = piece.centre + (in_a ? pair.offset : -pair.offset);
        ++steps_;
        if (!contains(outer.bounds(), point)) continue;
        steps_ += 64;
        if (!outer.encloses(point)) continue;
        // Shells that overlap each other have faces inside the body, which only hides_overlap can see through.
        if (!touching_.empty() && distance(outer.nearest_on_shells(point, limits.noise), point) <= limits.slack)
            continue;
        overlap_ = {kind, {anchor, anchor}, in_a ? point : piece.centre};
        return true;
    }
    return false;
}

bool OverlapTest::hides_overlap(const CompositePair& pair, const PairLimits& limits) {
    const PlacedBody fixed{&pair.a, {}};
    const PlacedBody moving{&pair.b, pair.offset};
    const double padding = tolerance::kSeamWidth3 * limits.noise;
    std::set<Vec3> tried;
    for (const PieceGap& pieces : touching_) {
        if (!may_hide_overlap(pair, pieces.a, pieces.b)) continue;
        const Closest touch =
            pieces.gap.has_closest ? pieces.gap.closest : closest_cores(pair.pieces(pieces.a, pieces.b), limits.noise);
        const Vec3 spot =
            per_axis(touch.on_a, Vec3::all(limits.slack), [](double p, double size) { return std::round(p / size); });
        if (!tried.insert(spot).second || !seams_.is_pinned({&fixed, 1}, moving, touch, limits, padding, steps_))
            continue;
        overlap_ = {Overlap::Kind::hidden, pieces, touch.on_a};
        return true;
    }
    return false;
}

std::optional<Vec3> resting_normal(std::span<const PiecePair> touching, const PairLimits& limits,
                                   FunctionRef<int(Vec3)> merit) {
    const PairLimits generous({.margin = kInfinity}, limits.noise);
    ConvexTester tester;
    std::vector<Vec3> normals;
    std::vector<Vec3> facets;
    for (std::size_t i = 0; i < touching.size(); i += 1 + touching.size() / limits::kRestingPairs) {
        const Gap gap = tester.gap(touching[i], generous);
        facets.assign(1, gap.normal);
        tester.add_facet_normals(touching[i], facets);
        for (const Vec3 normal : facets) {
            const auto is_same = [&](Vec3 known) { return magnitude(known - normal) <= tolerance::kParallel; };
            if (std::any_of(normals.begin(), normals.end(), is_same)) continue;
            if (normal == gap.normal || separation_along(touching[i], normal) >= gap.distance - 2 * limits.noise) {
                normals.push_back(normal);
            }
        }
    }
    std::optional<Vec3> best;
    std::pair<std::ptrdiff_t, int> best_rank;
    for (const Vec3 normal : normals) {
        const auto parts = [&](const PiecePair& pair) { return separation_along(pair, normal) >= -limits.slack; };
        const std::pair rank(std::count_if(touching.begin(), touching.end(), parts), merit(normal));
        if (rank.second < 0) continue;
        if (!best || rank > best_rank || (rank == best_rank && preferred(normal, *best, tolerance::kParallel))) {
            best = normal;
            best_rank = rank;
        }
    }
    return best;
}

}  // namespace collide::in_3d
