#include "narrowphase/3d/closest.hpp"

#include <array>

#include "scene/limits.hpp"

namespace collide::in_3d {
namespace {

struct SimplexCorner {
    Vec3 point;  // a vertex of the second core less one of the first
    std::uint32_t of_a;
};

// The newest corner comes first, and is in every solution.
struct Simplex {
    std::array<SimplexCorner, 4> corners;
    std::size_t size;
};

struct SimplexSolution {
    std::array<double, 4> weights;
    Vec3 nearest;
};

const SimplexSolution& nearer_of(const SimplexSolution& p, const SimplexSolution& q) {
    return length_squared(q.nearest) < length_squared(p.nearest) ? q : p;
}

SimplexSolution solve_edge(const Simplex& simplex, std::size_t i) {
    const Vec3 a = simplex.corners[0].point;
    const Vec3 along = simplex.corners[i].point - a;
    const double share = std::clamp(-dot(a, along) / length_squared(along), 0.0, 1.0);
    SimplexSolution solution{{1 - share}, a + along * share};
    solution.weights[i] = share;
    return solution;
}

SimplexSolution solve_triangle(const Simplex& simplex, std::size_t i, std::size_t k, double noise) {
    const Vec3 a = simplex.corners[0].point;
    const Vec3 ab = simplex.corners[i].point - a;
    const Vec3 ac = simplex.corners[k].point - a;
    const Vec3 normal = cross(ab, ac);
    const double whole = length_squared(normal);
    const double u = dot(cross(ac, a), normal);
    const double v = dot(cross(a, ab), normal);
    if (u <= 0 || v <= 0 || u + v >= whole) return nearer_of(solve_edge(simplex, i), solve_edge(simplex, k));
    SimplexSolution solution{{1 - (u + v) / whole}, a + ab * (u / whole) + ac * (v / whole)};
    solution.weights[i] = u / whole;
    solution.weights[k] = v / whole;
    // The foot on the plane keeps its direction however short it is.
    const Vec3 foot = normal * (dot(a, normal) / whole);
    if (length_squared(foot - solution.nearest) <= noise * noise) return {solution.weights, foot};
    return nearer_of(solution, nearer_of(solve_edge(simplex, i), solve_edge(simplex, k)));
}

SimplexSolution solve_tetrahedron(const Simplex& simplex, double noise) {
    const Vec3 a = simplex.corners[0].point;
    const Vec3 ab = simplex.corners[1].point - a;
    const Vec3 ac = simplex.corners[2].point - a;
    const Vec3 ad = simplex.corners[3].point - a;
    const double whole = -dot(ab, cross(ac, ad));
    const Vec3 w = Vec3{dot(a, cross(ac, ad)), dot(a, cross(ad, ab)), dot(a, cross(ab, ac))} / whole;
    const bool inside = w.x > 0 && w.y > 0 && w.z > 0 && w.x + w.y + w.z < 1;
    const SimplexSolution within{{1 - w.x - w.y - w.z, w.x, w.y, w.z}, a + ab * w.x + ac * w.y + ad * w.z};
    if (inside && length_squared(within.nearest) <= noise * noise) return within;
    const SimplexSolution on_face =
        nearer_of(solve_triangle(simplex, 1, 2, noise),
                  nearer_of(solve_triangle(simplex, 1, 3, noise), solve_triangle(simplex, 2, 3, noise)));
    return inside ? nearer_of(on_face, within) : on_face;
}

SimplexSolution solve_simplex(const Simplex& simplex, double noise) {
    if (simplex.size == 1) return {{1}, simplex.corners[0].point};
    if (simplex.size == 2) return solve_edge(simplex, 1);
    return simplex.size == 3 ? solve_triangle(simplex, 1, 2, noise) : solve_tetrahedron(simplex, noise);
}

}  // namespace

Closest closest_cores(const PiecePair& pair, double noise) {
    Closest best{{}, Vec3::all(kInfinity)};
    Simplex simplex{{}, 1};
    Vec3 toward = pair.b.centre + pair.offset - pair.a.centre;
    for (int round = 0; round < limits::kClosestRounds && simplex.size <= 4; ++round) {
        const std::uint32_t of_a = farthest_along(pair.a.vertices, toward);
        const Vec3 point =
            pair.b.vertices[farthest_along(pair.b.vertices, -toward)] + pair.offset - pair.a.vertices[of_a];
        if (round > 0 && dot(toward, toward - point) <= noise * length(toward)) break;
        for (std::size_t i = 1; i < simplex.size; ++i) {
            if (simplex.corners[i].point == point) return best;
        }
        simplex.corners[0] = {point, of_a};
        const SimplexSolution solution = solve_simplex(simplex, noise);
        toward = solution.nearest;

        const Simplex solved = simplex;
        Vec3 on_a;
        simplex.size = 1;
        for (std::size_t i = 0; i < solved.size; ++i) {
            if (solution.weights[i] <= 0) continue;
            on_a += pair.a.vertices[solved.corners[i].of_a] * solution.weights[i];
            if (simplex.size < 4) simplex.corners[simplex.size] = solved.corners[i];
            ++simplex.size;
        }
        if (length_squared(toward) <= length_squared(best.between)) best = {on_a, toward};
        if (length_squared(toward) <= noise * noise) break;
    }
    return best;
}

Vec3 closest_on_core(const Polytope& piece, Vec3 point, double noise) {
    return closest_cores({piece, {{&point, 1}, 0, point}, {}}, noise).on_a;
}

}  // namespace collide::in_3d
