#include "world/reach/bottleneck.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "geometry/orientation.hpp"
#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"
#include "support/disjoint_sets.hpp"
#include "world/reach/obstacles.hpp"

namespace collide {

class Bottlenecks::Linker {
public:
    Linker(const Blockers& blockers, const ConvexBody& body, double slack)
        : pieces_(blockers.pieces),
          body_(body),
          slack_(slack),
          noise_(tolerance::rounding(2 * magnitude(blockers.bounds))) {}

    // Newton's method, from below: the scale that fills the gap along its normal cannot be too large.
    std::optional<Link> link(std::uint32_t a, std::uint32_t b) {
        Link found{0, a, b};
        std::array<Piece, 2> sides{pieces_[a], pieces_[b]};
        for (int round = 0; round < limits::kClosestRounds; ++round) {
            difference_.assign(sides[0], sides[1], {});
            const Gap gap = difference_.gap_at({}, noise_);
            if (gap.distance <= slack_ / 2) break;
            const double needed = body_.width(gap.normal);
            found.scale += gap.distance / needed;
            found.normal = gap.normal;
            if (found.scale * needed >= needed - slack_) return std::nullopt;
            scaled_ = body_.core;
            for (Vec2& vertex : scaled_) vertex = vertex * found.scale;
            for (const std::size_t side : {0U, 1U}) {
                difference_.assign(pieces_[side == 0 ? a : b], {scaled_, body_.radius * found.scale}, {});
                sides[side] = as_piece(difference_, cores_[side]);
            }
        }
        if (found.scale > 0) {
            found.meeting = Facing(sides[0], sides[1], found.normal, slack_).centre();
        } else {
            const std::array<Vec2, 2> points = difference_.core_points({});
            const double radius = difference_.radius();
            found.meeting = lerp(points[0], points[1], radius > 0 ? sides[0].radius / radius : 0);
        }
        return found;
    }

private:
    const Pieces& pieces_;
    const ConvexBody& body_;
    double slack_;
    double noise_;
    MinkowskiDifference difference_;
    Ring scaled_;
    std::array<Ring, 2> cores_;
};

Bottlenecks::Bottlenecks(const Blockers& blockers, const ConvexBody& body, double slack)
    : blockers_(blockers), slack_(slack), centres_(blockers.pieces.size()) {
    Linker linker(blockers, body, slack);
    const Vec2 size = body.size();
    std::size_t pairs = 0;
    for (std::uint32_t a = 0; a < centres_.size(); ++a) {
        const Piece piece = blockers.pieces[a];
        for (const Vec2 vertex : piece.vertices) centres_[a] += vertex / static_cast<double>(piece.size());
        const Bounds2 bounds = piece_bounds(piece);
        blockers.tree().for_each({bounds.min - size, bounds.max + size}, [&](std::uint32_t b) {
            if (b <= a) return;
            require_reach_pairs_within_limit(++pairs);
            if (const std::optional<Link> link = linker.link(a, b)) links_.push_back(*link);
        });
    }
    // Among equals the smallest shapes come last, so that a door closes the loop rather than the wall round it.
    std::map<std::uint32_t, Bounds2> extents;
    for (std::size_t i = 0; i < centres_.size(); ++i) extents[blockers.shapes[i]].add(piece_bounds(blockers.pieces[i]));
    std::vector<double> sizes(centres_.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = largest(extents[blockers.shapes[i]].size());
    const auto order = [&](const Link& link) {
        return std::tuple(link.scale, -std::min(sizes[link.a], sizes[link.b]),
                          blockers.shapes[link.a] != blockers.shapes[link.b]);
    };
    std::stable_sort(links_.begin(), links_.end(), [&](const Link& p, const Link& q) { return order(p) < order(q); });
}

std::optional<Bottleneck> Bottlenecks::between(Vec2 from, Vec2 to) const {
    const auto crosses = [&](Vec2 p, Vec2 q) {
        return is_left_turn(from, to, p) != is_left_turn(from, to, q) &&
               is_left_turn(p, q, from) != is_left_turn(p, q, to);
    };
    // Each piece twice: as come to after an even number of crossings, and after an odd one.
    DisjointSets sets(2 * centres_.size());
    for (const Link& link : links_) {
        const std::size_t odd = crosses(centres_[link.a], link.meeting) != crosses(link.meeting, centres_[link.b]);
        const std::size_t a = 2 * std::size_t{link.a};
        const std::size_t b = 2 * std::size_t{link.b};
        sets.join(a, b + odd);
        sets.join(a + 1, b + 1 - odd);
        if (sets.leader(a) != sets.leader(a + 1)) continue;
        Opening opening{link.meeting, link.normal, 0, {blockers_.shapes[link.a], blockers_.shapes[link.b]}};
        if (link.scale > 0) {
            const Facing facing(blockers_.pieces[link.a], blockers_.pieces[link.b], link.normal, slack_);
            opening.width = facing.width;
            opening.centre += link.normal * (facing.middle - dot(link.meeting, link.normal));
        }
        return Bottleneck{std::move(opening), link.scale};
    }
    return std::nullopt;
}

}  // namespace collide
