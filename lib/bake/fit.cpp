#include "bake/fit.hpp"

#include <algorithm>
#include <array>

#include "bake/3d/fit_3d.hpp"
#include "bake/baked_shape.hpp"
#include "bake/shape_tasks.hpp"
#include "decompose/2d/cut.hpp"
#include "decompose/3d/cut.hpp"

namespace collide {
namespace {

struct Disc {
    Vec2 centre;
    double radius = 0;
};

// Their hull is the pieces' hull.
std::vector<Disc> extreme_discs(const Pieces& pieces) {
    std::vector<Disc> discs;
    Ring corners;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        for (const Vec2 vertex : pieces[i].vertices) {
            if (pieces[i].radius > 0) {
                discs.push_back({vertex, pieces[i].radius});
            } else {
                corners.push_back(vertex);
            }
        }
    }
    for (const Vec2 corner : convex_hull(corners)) discs.push_back({corner});
    return discs;
}

Ring hull_around(const std::vector<Disc>& discs) {
    // The corners of the polygon whose edges touch the unit circle at the vertices of the inscribed one.
    Ring around;
    Ring points;
    for (const Disc& disc : discs) {
        if (disc.radius == 0) {
            points.push_back(disc.centre);
            continue;
        }
        if (around.empty()) {
            const Ring inside = circle_outline({}, 1);
            for (std::size_t i = 0; i < inside.size(); ++i) {
                const Vec2 next = inside[next_index(i, inside.size())];
                around.push_back((inside[i] + next) / (1 + dot(inside[i], next)));
            }
        }
        for (const Vec2 offset : around) points.push_back(disc.centre + offset * disc.radius);
    }
    return convex_hull(points);
}

FittedBox box_around(const std::vector<Disc>& discs, Vec2 axis) {
    FittedBox box{axis, {}};
    for (const Disc& disc : discs) {
        const Vec2 at{dot(disc.centre, axis), cross(axis, disc.centre)};
        box.bounds.add(grown(Bounds2{at, at}, disc.radius));
    }
    return box;
}

double radius_around(std::span<const Disc> discs, Vec2 centre) {
    double radius = 0;
    for (const Disc& disc : discs) radius = std::max(radius, distance(centre, disc.centre) + disc.radius);
    return radius;
}

// The centres of the circles that touch all three discs from outside (Apollonius); not finite if there are none.
std::array<Vec2, 2> tangent_centres(const Disc& a, const Disc& b, const Disc& c) {
    const Vec2 u = b.centre - a.centre;
    const Vec2 v = c.centre - a.centre;
    const double du = b.radius - a.radius;
    const double dv = c.radius - a.radius;
    const auto solve = [&](double along_u, double along_v) {
        return (right_of(v) * along_u + left_of(u) * along_v) / cross(u, v);
    };
    // A centre at distance t from a's lies at base + slope * t.
    const Vec2 base = solve((length_squared(u) - du * du) / 2, (length_squared(v) - dv * dv) / 2);
    const Vec2 slope = solve(du, dv);
    const double half_b = dot(base, slope);
    const double root = std::sqrt(half_b * half_b - (length_squared(slope) - 1) * length_squared(base));
    return {a.centre + base + slope * (length_squared(base) / (root - half_b)),
            a.centre + base + slope * (length_squared(base) / (-root - half_b))};
}

// The smallest circle around `basis` and `added` that rests on `added`; leaves in `basis` the discs it rests on.
Disc extend_basis(std::vector<Disc>& basis, const Disc& added) {
    std::vector<Disc> all = basis;
    all.push_back(added);
    Disc best{{}, kInfinity};
    const auto consider = [&](Vec2 centre, std::initializer_list<Disc> resting_on) {
        if (!std::isfinite(centre.x + centre.y)) return;
        const double radius = radius_around(all, centre);
        if (radius >= best.radius) return;
        best = {centre, radius};
        basis = resting_on;
    };
    consider(added.centre, {added});
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
        const double apart = distance(added.centre, all[i].centre);
        consider(lerp(added.centre, all[i].centre, 0.5 + (all[i].radius - added.radius) / (2 * apart)),
                 {added, all[i]});
        for (std::size_t j = 0; j < i; ++j) {
            for (const Vec2 centre : tangent_centres(added, all[i], all[j])) consider(centre, {added, all[i], all[j]});
        }
    }
    return best;
}

Disc smallest_circle(const std::vector<Disc>& discs) {
    std::vector<Disc> basis{discs[0]};
    Disc circle = discs[0];
    for (;;) {
        const auto reach = [&](const Disc& disc) { return distance(circle.centre, disc.centre) + disc.radius; };
        const Disc& farthest = *std::max_element(discs.begin(), discs.end(),
                                                 [&](const Disc& a, const Disc& b) { return reach(a) < reach(b); });
        const Disc enclosing{circle.centre, reach(farthest)};
        if (enclosing.radius <= circle.radius) return enclosing;
        const Disc larger = extend_basis(basis, farthest);
        // Only rounding stops the radius from growing.
        if (larger.radius <= circle.radius) {
            const double radius = radius_around(discs, larger.centre);
            return radius < enclosing.radius ? Disc{larger.centre, radius} : enclosing;
        }
        circle = larger;
    }
}

Part fitted_part(const Pieces& pieces, Fit fit) {
    if (pieces.empty()) return {Compound{}};
    if (fit == Fit::hull && pieces.size() == 1) return piece_part(pieces[0]);
    const std::vector<Disc> discs = extreme_discs(pieces);
    if (fit == Fit::circle) {
        const Disc circle = smallest_circle(discs);
        return piece_part({{&circle.centre, 1}, circle.radius});
    }
    if (fit == Fit::hull) return piece_part({hull_around(discs)});
    FittedBox box = box_around(discs, {1, 0});
    if (fit == Fit::obb) {
        const auto area = [](const FittedBox& of) { return of.bounds.size().x * of.bounds.size().y; };
        const FittedBox turned = box_around(discs, smallest_box(hull_around(discs)).axis);
        if (area(turned) < area(box) * (1 - tolerance::kAreaCheck)) box = turned;
    }
    return piece_part({box_corners(box)});
}

}  // namespace

FittedBox smallest_box(RingView convex) {
    const std::size_t size = convex.size();
    FittedBox best;
    double least_area = kInfinity;
    std::array<std::size_t, 3> extremes{};  // ahead of the edge, across from it, and behind it
    for (std::size_t i = 0; i < size; ++i) {
        const Vec2 axis = normalized(convex[next_index(i, size)] - convex[i]);
        const std::array<Vec2, 3> directions{axis, left_of(axis), -axis};
        FittedBox box{axis, {}};
        const auto include = [&](std::size_t at) {
            box.bounds.add(Vec2{dot(convex[at], axis), cross(axis, convex[at])});
        };
        include(i);
        for (std::size_t side = 0; side < 3; ++side) {
            std::size_t& at = extremes[side];
            if (i == 0 && side > 0) at = extremes[side - 1];
            for (std::size_t steps = 0; steps < size; ++steps, at = next_index(at, size)) {
                if (dot(convex[next_index(at, size)] - convex[at], directions[side]) < 0) break;
            }
            include(at);
        }
        const double area = box.bounds.size().x * box.bounds.size().y;
        if (area >= least_area) continue;
        least_area = area;
        best = box;
    }
    return best;
}

Ring box_corners(const FittedBox& box) {
    const Bounds2& bounds = box.bounds;
    const Ring corners{bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}};
    const Transform turn{box.axis, left_of(box.axis), {}};
    if (std::min(bounds.size().x, bounds.size().y) <= tolerance::kSeamWidth * tolerance::rounding(magnitude(bounds))) {
        return convex_hull(transformed(Ring{bounds.min, bounds.max}, turn));
    }
    return convex_hull(transformed(corners, turn));
}

Scene fit_scene(const Scene& scene, Fit fit) {
    Scene fitted = scene;
    if (fit == Fit::none) return fitted;
    require_fit_for_dimensions(scene, fit);
    if (scene.settings.dimensions == 3) {
        require_within_limit_3d(scene);
        for_each_shape(scene, [&](std::size_t i) { fitted.shapes[i].part = fitted_3d(scene.shapes[i].part, fit); });
        return fitted;
    }
    CutCache cache;
    require_expansion_within_limit(scene, cache);
    for_each_shape(scene, [&](std::size_t i) {
        const Part& part = scene.shapes[i].part;
        Cutter cutter(cache);
        fitted.shapes[i].part = fitted_part(cutter.cut(part.geometry, to_transform(part.placement)).pieces, fit);
    });
    return fitted;
}

}  // namespace collide
