#include "narrowphase/2d/explain.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "geometry/tolerance.hpp"
#include "narrowphase/2d/seams.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

Interval shadow_on(Vec2 axis, const Piece& piece, Vec2 origin) {
    Interval shadow = kEmptyInterval;
    for (const Vec2 vertex : piece.vertices) {
        const double at = dot(axis, vertex + origin);
        shadow = {std::min(shadow.low, at - piece.radius), std::max(shadow.high, at + piece.radius)};
    }
    return shadow;
}

std::vector<AxisTrial<2>> axes_of(const PiecePair& pair, Vec2 origin, double noise) {
    std::vector<AxisTrial<2>> trials;
    const auto add = [&](std::string source, Vec2 axis) {
        const auto parallel = [&](const AxisTrial<2>& known) {
            return std::abs(cross(known.axis, axis)) <= tolerance::kParallel;
        };
        if (std::any_of(trials.begin(), trials.end(), parallel)) return;
        const auto along = [&](Vec2 way) {
            return AxisTrial<2>{source, way, shadow_on(way, pair.a, origin),
                                shadow_on(way, pair.b, origin + pair.offset)};
        };
        trials.push_back(along(along(axis).gap() >= along(-axis).gap() ? axis : -axis));
    };
    for (const bool of_a : {true, false}) {
        const RingView ring = of_a ? pair.a.vertices : pair.b.vertices;
        for (std::size_t i = 0; ring.size() > 1 && i < ring.size(); ++i) {
            add(fmt::format("edge {} of {}", i, of_a ? 'a' : 'b'),
                right_of(normalized(ring[next_index(i, ring.size())] - ring[i])));
        }
    }
    // Round pieces, and corners that face each other, are parted best along the line between them.
    MinkowskiDifference difference;
    difference.assign(pair.a, pair.b, pair.offset);
    add(pair.a.size() + pair.b.size() == 2 ? "centre to centre" : "nearest points",
        difference.gap_at({}, noise).normal);
    std::stable_sort(trials.begin(), trials.end(), [](const auto& p, const auto& q) { return p.gap() > q.gap(); });
    return trials;
}

}  // namespace

PieceTrials<2> try_axes(const Body& a, const Body& b) {
    const CompositeView first(a);
    const CompositeView second(b);
    const CompositePair pair{*first, *second, b.origin - a.origin};
    const double noise = static_cast<double>(a.noise) + b.noise;
    const PairLimits limits({.margin = kInfinity}, noise);

    std::vector<TouchingPieces> closest;
    double farthest = kInfinity;
    MinkowskiDifference scratch;
    const auto cost = [&](const Bounds2& p, const Bounds2& q) {
        return std::sqrt(distance_squared(p, moved(q, pair.offset)));
    };
    first->tree().best_pairs(second->tree(), cost, farthest, [&](std::uint32_t i, std::uint32_t j) {
        closest.push_back({i, j, pieces_gap(pair.pieces(i, j), limits, scratch)});
        std::stable_sort(closest.begin(), closest.end(), [](const auto& p, const auto& q) { return p.gap < q.gap; });
        if (closest.size() > limits::kExplainedPairs) closest.pop_back();
        if (closest.size() == limits::kExplainedPairs) farthest = std::max(closest.back().gap, 0.0);
    });

    PieceTrials<2> trials{first->pieces().size(), second->pieces().size(), {}};
    for (const TouchingPieces& pieces : closest) {
        trials.pairs.push_back({pieces.a, pieces.b, axes_of(pair.pieces(pieces.a, pieces.b), a.origin, noise)});
    }
    return trials;
}

}  // namespace collide
