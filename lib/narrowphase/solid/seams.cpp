#include "narrowphase/solid/seams.hpp"

#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"

namespace collide::spatial {

bool may_hide_overlap(const CompositePair& pair, std::uint32_t of_a, std::uint32_t of_b, bool crowded) {
    const PiecePair pieces = pair.pieces(of_a, of_b);
    if (pieces.a.radius > 0 || pieces.b.radius > 0) return false;
    const bool several_of_a = crowded || pair.a.pieces().size() > 1;
    const bool several_of_b = pair.b.pieces().size() > 1;
    if (pieces.a.has_volume()) return several_of_a && !pieces.b.has_volume() && !pair.b.in_shell(of_b);
    if (pieces.b.has_volume()) return several_of_b && !pair.a.in_shell(of_a);
    return several_of_a || several_of_b;
}

void pieces_near(const Composite& body, Vec3 point, double reach, double noise, std::vector<std::uint32_t>& out) {
    out.clear();
    body.tree().for_each(grown(Bounds3{point, point}, reach), [&](std::uint32_t i) {
        const Polytope& piece = body.pieces()[i];
        if (piece.radius == 0 && distance(closest_on_core(piece, point, noise), point) <= reach) out.push_back(i);
    });
    std::sort(out.begin(), out.end());
}

void SeamTester::gather(std::span<const PlacedBody> bodies, Vec3 point, const PairLimits& limits,
                        std::vector<Local>& out) {
    out.clear();
    for (const PlacedBody& placed : bodies) {
        pieces_near(*placed.body, point - placed.offset, 2 * limits.slack, limits.noise, near_);
        for (const std::uint32_t i : near_)
            out.push_back({&placed.body->pieces()[i], &placed, placed.body->in_shell(i)});
    }
}

bool SeamTester::surfaces_block(Vec3 translation, double noise, Blocker& blocker, std::size_t& steps) {
    const PairLimits close({.tolerance = blocker.padding / 2}, noise);
    for (const Local& p : fixed_) {
        for (const Local& q : moving_) {
            const Vec3 offset = q.owner->offset - p.owner->offset;
            const Gap gap = tester_.gap({*p.piece, *q.piece, offset + translation}, close);
            steps += 8;
            if (gap.distance > close.reach) continue;
            // A difference that is a mere line or point walls nothing off.
            std::vector<Vec3> facets;
            tester_.add_facet_normals({*p.piece, *q.piece, offset}, facets);
            if (facets.empty()) continue;
            describe_difference({*p.piece, *q.piece, offset}, facets.front(), Rounding::within, tester_, blocker,
                                steps);
            return true;
        }
    }
    return false;
}

// No triangle here crosses the space on the point's side of all their planes, so that is all inside.
bool SeamTester::shell_blocks(std::span<const PlacedBody> bodies, const std::vector<Local>& pieces, Vec3 point,
                              Vec3 translation, double sign, Blocker& blocker) {
    for (const PlacedBody& placed : bodies) {
        const Vec3 start = point - placed.offset;
        const Vec3 at = start + translation * sign;
        if (!placed.body->encloses(at)) continue;
        blocker.sides.clear();
        for (const Local& local : pieces) {
            if (local.owner != &placed || !local.in_shell || local.piece->faces.empty()) continue;
            const Plane& wall = local.piece->faces[local.piece->faces[0].height_of(at) < 0 ? 0 : 1];
            blocker.sides.push_back({wall.normal * sign, -wall.height_of(start)});
        }
        return true;
    }
    return false;
}

bool SeamTester::is_pinned(std::span<const PlacedBody> fixed, const PlacedBody& moving, const Closest& touch,
                           const PairLimits& limits, double padding, std::size_t& steps) {
    const Vec3 on_moving = touch.on_a + touch.between;
    gather(fixed, touch.on_a, limits, fixed_);
    gather({&moving, 1}, on_moving, limits, moving_);
    const auto is_blocked = [&](Vec3 translation, Blocker& blocker) {
        blocker.padding = padding;
        steps += 32;
        return surfaces_block(translation, limits.noise, blocker, steps) ||
               shell_blocks(fixed, fixed_, on_moving, translation, 1, blocker) ||
               shell_blocks({&moving, 1}, moving_, touch.on_a, translation, -1, blocker);
    };
    const double farthest = limits.slack + padding / tolerance::kNarrowestGroove;
    const std::size_t most_steps = steps + limits::kSolidDepthSteps;
    const std::optional<FreePoint> way =
        search_.run({is_blocked, farthest, 2 * limits.noise, limits.noise, steps, most_steps, false});
    return way ? length(way->unpadded) > limits.slack + 2 * limits.noise : steps <= most_steps;
}

}  // namespace collide::spatial
