#include "narrowphase/3d/explain.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "geometry/tolerance.hpp"
#include "narrowphase/3d/overlap_test.hpp"
#include "scene/limits.hpp"

namespace collide::in_3d {
namespace {

class AxisList {
public:
    AxisList(const PiecePair& pair, Vec3 origin) : pair_(pair), origin_(origin) {}

    void add(const std::string& source, Vec3 direction) {
        if (length(direction) <= tolerance::kParallel) return;
        const Vec3 axis = normalized(direction);
        const auto parallel = [&](const AxisTrial<3>& known) {
            return length(cross(known.axis, axis)) <= tolerance::kParallel;
        };
        if (std::any_of(trials_.begin(), trials_.end(), parallel)) return;
        const Vec3 way = separation_along(pair_, axis) >= separation_along(pair_, -axis) ? axis : -axis;
        trials_.push_back({source, way, shadow(pair_.a, origin_, way), shadow(pair_.b, origin_ + pair_.offset, way)});
    }

    std::vector<AxisTrial<3>> sorted() {
        std::stable_sort(trials_.begin(), trials_.end(),
                         [](const auto& p, const auto& q) { return p.gap() > q.gap(); });
        return std::move(trials_);
    }

private:
    static Interval shadow(const Polytope& piece, Vec3 origin, Vec3 axis) {
        return {dot(axis, origin) - reach_along(piece.vertices, -axis) - piece.radius,
                dot(axis, origin) + reach_along(piece.vertices, axis) + piece.radius};
    }

    const PiecePair& pair_;
    Vec3 origin_;
    std::vector<AxisTrial<3>> trials_;
};

Vec3 edge_direction(const Polytope& piece, std::size_t edge) {
    return normalized(piece.vertices[piece.edges[edge].to] - piece.vertices[piece.edges[edge].from]);
}

std::vector<AxisTrial<3>> axes_3d(const PiecePair& pair, Vec3 origin, const Gap& gap) {
    AxisList axes(pair, origin);
    for (std::size_t i = 0; i < pair.a.faces.size(); ++i)
        axes.add(fmt::format("face {} of a", i), pair.a.faces[i].normal);
    for (std::size_t i = 0; i < pair.b.faces.size(); ++i)
        axes.add(fmt::format("face {} of b", i), pair.b.faces[i].normal);
    const bool shows_edges = pair.a.edges.size() * pair.b.edges.size() <= limits::kExplainedEdgePairs;
    for (std::size_t i = 0; shows_edges && i < pair.a.edges.size(); ++i) {
        for (std::size_t k = 0; k < pair.b.edges.size(); ++k) {
            axes.add(fmt::format("edge {} of a, edge {} of b", i, k),
                     cross(edge_direction(pair.a, i), edge_direction(pair.b, k)));
        }
    }
    // Round pieces, and corners that face each other, are parted best along the line between them.
    const bool are_centres = pair.a.vertices.size() + pair.b.vertices.size() == 2;
    axes.add(gap.on_facet ? "an edge of each" : are_centres ? "centre to centre" : "nearest points", gap.normal);
    return axes.sorted();
}

}  // namespace

PieceTrials<3> try_axes(const Body& a, const Body& b) {
    const CompositeView first(a);
    const CompositeView second(b);
    const CompositePair pair{*first, *second, b.origin - a.origin};
    const PairLimits limits({.margin = kInfinity}, a.noise + b.noise);

    std::vector<PieceGap> closest;
    double farthest = kInfinity;
    ConvexTester tester;
    const auto cost = [&](const Bounds3& p, const Bounds3& q) {
        return std::sqrt(distance_squared(p, moved(q, pair.offset)));
    };
    first->tree().best_pairs(second->tree(), cost, farthest, [&](std::uint32_t i, std::uint32_t k) {
        closest.push_back({i, k, tester.gap(pair.pieces(i, k), limits)});
        std::stable_sort(closest.begin(), closest.end(),
                         [](const auto& p, const auto& q) { return p.gap.distance < q.gap.distance; });
        if (closest.size() > limits::kExplainedPairs) closest.pop_back();
        if (closest.size() == limits::kExplainedPairs) farthest = std::max(closest.back().gap.distance, 0.0);
    });

    PieceTrials<3> trials{first->pieces().size(), second->pieces().size(), {}};
    for (const PieceGap& pieces : closest) {
        trials.pairs.push_back({pieces.a, pieces.b, axes_3d(pair.pieces(pieces.a, pieces.b), a.origin, pieces.gap)});
    }
    return trials;
}

}  // namespace collide::in_3d
