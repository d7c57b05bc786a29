#include "narrowphase/3d/seams.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"

namespace collide::in_3d {
namespace {

// A point, a curve or an open surface, as against a part of a volume.
constexpr auto kIsThin = [](const auto& local) { return !local.in_shell && !local.piece->has_volume(); };

bool any_thin(const auto& locals) {
    return std::any_of(locals.begin(), locals.end(), kIsThin);
}

// False if none of the pieces is a triangle of a shell. Parallel planes count once.
bool add_shell_normals(const auto& locals, std::vector<Vec3>& normals) {
    bool found = false;
    for (const auto& local : locals) {
        if (!local.in_shell || local.piece->faces.empty()) continue;
        found = true;
        const Vec3 normal = local.piece->faces[0].normal;
        const auto is_parallel = [&](Vec3 known) { return length(cross(known, normal)) <= tolerance::kParallel; };
        if (std::none_of(normals.begin(), normals.end(), is_parallel)) normals.push_back(normal);
    }
    return found;
}

// Planes through one point cut space into sectors. This tries a direction into each, beside a line where two meet.
bool any_sector(std::span<const Vec3> normals, FunctionRef<bool(Vec3)> accepts) {
    if (normals.size() == 1) return accepts(normals[0]) || accepts(-normals[0]);
    for (std::size_t i = 0; i < normals.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            const Vec3 line = normalized(cross(normals[i], normals[k]));
            double room = 1;
            for (const Vec3 normal : normals) {
                const double sine = std::abs(dot(normal, line));
                if (sine > tolerance::kNarrowestGroove) room = std::min(room, sine);
            }
            for (const Vec3 between : {normals[i] + normals[k], normals[i] - normals[k]}) {
                const Vec3 aside = normalized(between) * (room / 2);
                if (accepts(line + aside) || accepts(line - aside) || accepts(aside - line) || accepts(-line - aside))
                    return true;
            }
        }
    }
    return false;
}

// How far the point is inside the bodies' shells, at least; 0 outside.
double depth_in_shells(std::span<const PlacedBody> bodies, Vec3 point, double noise) {
    for (const PlacedBody& placed : bodies) {
        const Vec3 at = point - placed.offset;
        if (placed.body->encloses(at)) return distance(placed.body->nearest_on_shells(at, noise), at);
    }
    return 0;
}

// Looks for a point beside `point` that is inside both. The narrower a sector, the farther out it has room for one.
bool shells_share_volume(std::span<const PlacedBody> fixed, const PlacedBody& moving, Vec3 point,
                         std::span<const Vec3> normals, const PairLimits& limits, std::size_t& steps) {
    constexpr int kStrides = 6;
    constexpr double kStride = 4;
    const double clear = tolerance::kSeamWidth3 * limits.noise;
    return any_sector(normals, [&](Vec3 direction) {
        Vec3 step = direction * (limits.slack + clear);
        for (int i = 0; i < kStrides; ++i) {
            step = step * kStride;
            steps += 32;
            const double in_fixed = depth_in_shells(fixed, point + step, limits.noise);
            if (in_fixed <= clear) continue;
            const double in_moving = depth_in_shells({&moving, 1}, point + step, limits.noise);
            if (in_moving > clear && in_fixed + in_moving > limits.slack + clear) return true;
        }
        return false;
    });
}

}  // namespace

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

bool SeamTester::surfaces_block(Vec3 translation, double noise, MinkowskiDifference& difference, std::size_t& steps) {
    const PairLimits close({.tolerance = difference.padding / 2}, noise);
    const bool has_thin = any_thin(fixed_) || any_thin(moving_);
    for (const Local& p : fixed_) {
        for (const Local& q : moving_) {
            if (has_thin && !kIsThin(p) && !kIsThin(q)) continue;
            const Vec3 offset = q.owner->offset - p.owner->offset;
            const Gap gap = tester_.gap({*p.piece, *q.piece, offset + translation}, close);
            steps += 8;
            if (gap.distance > close.reach) continue;
            // A difference that is a mere line or point walls nothing off.
            std::vector<Vec3> facets;
            tester_.add_facet_normals({*p.piece, *q.piece, offset}, facets);
            if (facets.empty()) continue;
            describe_difference({*p.piece, *q.piece, offset}, facets.front(), Rounding::within, tester_, difference,
                                steps);
            return true;
        }
    }
    return false;
}

// No triangle here crosses the space on the point's side of all their planes, so that is all inside.
bool SeamTester::shell_blocks(std::span<const PlacedBody> bodies, const std::vector<Local>& pieces, Vec3 point,
                              Vec3 translation, double sign, MinkowskiDifference& difference) {
    for (const PlacedBody& placed : bodies) {
        const Vec3 start = point - placed.offset;
        const Vec3 at = start + translation * sign;
        if (!placed.body->encloses(at)) continue;
        difference.sides.clear();
        for (const Local& local : pieces) {
            if (local.owner != &placed || !local.in_shell || local.piece->faces.empty()) continue;
            const Plane& wall = local.piece->faces[local.piece->faces[0].height_of(at) < 0 ? 0 : 1];
            difference.sides.push_back({wall.normal * sign, -wall.height_of(start)});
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
    const bool thin_fixed = any_thin(fixed_);
    const bool thin_moving = any_thin(moving_);
    const bool both_have_volume = !thin_fixed && !thin_moving;
    const auto is_blocked = [&](Vec3 translation, MinkowskiDifference& difference) {
        difference.padding = padding;
        steps += 32;
        return surfaces_block(translation, limits.noise, difference, steps) ||
               ((thin_moving || both_have_volume) &&
                shell_blocks(fixed, fixed_, on_moving, translation, 1, difference)) ||
               ((thin_fixed || both_have_volume) &&
                shell_blocks({&moving, 1}, moving_, touch.on_a, translation, -1, difference));
    };
    const double farthest = limits.slack + padding / tolerance::kNarrowestGroove;
    const std::size_t most_steps = steps + limits::kDepthSteps3;
    const std::optional<FreePoint> free_point =
        search_.run({is_blocked, farthest, 2 * limits.noise, limits.noise, steps, most_steps, false});
    const bool is_stuck =
        free_point ? length(free_point->unpadded) > limits.slack + 2 * limits.noise : steps <= most_steps;
    if (is_stuck && !both_have_volume) return true;
    if (!is_stuck && both_have_volume) return false;

    // Shells can lock each other in place and still only touch, as the two colours of a chessboard do.
    std::vector<Vec3> normals;
    return add_shell_normals(fixed_, normals) && add_shell_normals(moving_, normals) &&
           shells_share_volume(fixed, moving, touch.on_a, normals, limits, steps);
}

}  // namespace collide::in_3d
