#include "decompose/3d/convex/judge.hpp"

#include <algorithm>
#include <utility>

#include "decompose/3d/convex/proof.hpp"
#include "decompose/3d/convex/vertex_limit.hpp"
#include "decompose/3d/hull.hpp"
#include "geometry/tolerance.hpp"
#include "support/diagnostic.hpp"

namespace collide::convex {
namespace {

constexpr std::size_t kSampledEdges = 16;
constexpr std::size_t kStepsPerSample = 4;
constexpr std::size_t kStepsPerCell = 30;
constexpr std::size_t kStepsPerVertex = 30;

}  // namespace

Judge::Judge(const Solid& solid, const HullTerms& terms)
    : solid_(solid),
      terms_(terms),
      marks_(terms.keep_clear.size(),
             [&](std::size_t i) {
                 return Bounds3{terms.keep_clear[i], terms.keep_clear[i]};
             }),
      flat_(std::max(std::min(tolerance::kFlatFace * solid.size(), terms.limit / 8), 4 * solid.noise())),
      skin_(tolerance::kHullSkin * solid.size()) {}

RoughHull Judge::rough(std::span<const Vec3> points) {
    spend(points.size());
    return rough_hull(points, terms_.limit / 16);
}

// A hull strays most where its long edges and large faces bridge a hollow.
bool Judge::clearly_strays(const RoughHull& hull) {
    std::vector<std::pair<double, Vec3>> samples;
    samples.reserve(3 * hull.triangles.size());
    for (const auto& [a, b, c] : hull.triangles) {
        samples.emplace_back(2 * length(cross(b - a, c - a)), (a + b + c) / 3);
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            if (from < to) samples.emplace_back(length_squared(to - from), lerp(from, to, 0.5));
        }
    }
    std::ranges::stable_sort(samples, [](const auto& a, const auto& b) { return a.first > b.first; });
    samples.resize(std::min(samples.size(), 2 * kSampledEdges));
    return std::ranges::any_of(samples, [&](const auto& sample) {
        spend(kStepsPerSample);
        return !solid_.has_surface_within(sample.second, terms_.limit + hull.error) && !solid_.contains(sample.second);
    });
}

bool Judge::blocks_opening(const Cell& hull, const Bounds3& bounds) const {
    return !hull.planes.empty() && marks_.find(bounds, [&](std::uint32_t i) {
        return std::ranges::all_of(hull.planes,
                                   [&](const Plane& plane) { return plane.height_of(terms_.keep_clear[i]) < 0; });
    });
}

std::optional<ProvedHull> Judge::proved_hull(std::span<const Vec3> points) {
    const RoughHull estimate = rough(points);
    if (clearly_strays(estimate)) return std::nullopt;
    ProvedHull hull;
    try {
        PolytopeStore store;
        hull.cell = cell_of(hull_of(points, store));
        hull.covered = hull.cell.corners;
        if (hull.covered.size() > terms_.max_vertices)
            hull.cell = cell_of(hull_of(enclosing_corners(hull.cell, terms_.max_vertices, solid_.noise()), store));
    } catch (const Error&) {
        return std::nullopt;  // Qhull gave up on these points, so they are cut again or left unmerged
    }
    spend(kStepsPerVertex * hull.covered.size());
    hull.bounds = bounds_of(hull.cell.corners);
    if (blocks_opening(hull.cell, hull.bounds)) return std::nullopt;
    const Proof proof = prove_within(solid_, hull.cell, terms_.limit);
    spend(kStepsPerCell * proof.cells);
    if (!proof.bound) return std::nullopt;
    hull.bound = *proof.bound;
    hull.bulk = bulk_of(estimate);
    return hull;
}

}  // namespace collide::convex
