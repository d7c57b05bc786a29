#include "rules/surface_overhang.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "decompose/3d/hull.hpp"
#include "geometry/clipping.hpp"
#include "geometry/far_pair.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

using SurfacePatch = std::vector<Vec3>;

// How far the patch reaches on the side of the plane where it reaches less.
double straddle(const SurfacePatch& patch, const Plane& plane) {
    double above = -kInfinity;
    double below = -kInfinity;
    for (const Vec3 corner : patch) {
        above = std::max(above, plane.height_of(corner));
        below = std::max(below, -plane.height_of(corner));
    }
    return std::min(above, below);
}

Plane halving_plane(const SurfacePatch& patch) {
    const auto [one, other] = far_pair<3>(patch);
    const Vec3 normal = normalized(other - one);
    return {normal, dot(normal, lerp(one, other, 0.5))};
}

class SurfaceSearch {
public:
    SurfaceSearch(const in_3d::Composite& cover, double allowed, Overhang known)
        : cover_(cover), noise_(tolerance::rounding(magnitude(cover.bounds()))), allowed_(allowed), best_(known) {}

    // False past the limit.
    bool search(SurfacePatch face) {
        steps_left_ += limits::kOverhangStepsEach;
        std::vector<SurfacePatch> waiting{std::move(face)};
        while (!waiting.empty()) {
            if (steps_left_-- == 0) return false;
            SurfacePatch front = std::move(waiting.back());
            waiting.pop_back();
            const std::optional<Plane> plane = cut_for(front);
            if (!plane) continue;
            SurfacePatch back = front;
            clip_convex(front, [&](Vec3 corner) { return plane->height_of(corner); });
            clip_convex(back, [&](Vec3 corner) { return -plane->height_of(corner); });
            for (SurfacePatch* half : {&front, &back}) {
                if (!half->empty()) waiting.push_back(std::move(*half));
            }
        }
        return true;
    }

    Overhang best() const { return best_; }

private:
    struct Nearest {
        const Polytope* piece = nullptr;
        double gap = kInfinity;
        bool is_enclosed = false;  // by a shell, and clear of its faces
    };

    double gap_to(const Polytope& piece, Vec3 point) const {
        return std::max(0.0, distance(point, in_3d::closest_on_core(piece, point, noise_)) - piece.radius);
    }

    Nearest measure(Vec3 point) {
        Nearest nearest;
        const auto cost = [&](const Bounds3& box) { return std::sqrt(distance_squared(box, {point, point})); };
        cover_.tree().best(cost, nearest.gap, [&](std::uint32_t i) {
            const Polytope& piece = cover_.pieces()[i];
            if (const double gap = gap_to(piece, point); gap < nearest.gap) nearest = {&piece, gap};
        });
        nearest.is_enclosed = nearest.gap > 4 * noise_ && cover_.encloses(point);
        if (!nearest.is_enclosed && nearest.gap > best_.distance) best_ = {nearest.gap, point};
        return nearest;
    }

    double enough() const {
        return std::max(allowed_, best_.distance) * (1 + tolerance::kSurfacePrecision) + 8 * noise_;
    }

    // Nothing if all of the patch is near enough.
    std::optional<Plane> cut_for(const SurfacePatch& patch) {
        Vec3 centre;
        for (const Vec3 corner : patch) centre += corner / static_cast<double>(patch.size());
        double radius = 0;
        for (const Vec3 corner : patch) radius = std::max(radius, distance(corner, centre));
        const Nearest nearest = measure(centre);
        if (radius + (nearest.is_enclosed ? -nearest.gap : nearest.gap) <= enough()) return std::nullopt;

        Overhang bound;
        for (const Vec3 corner : patch) {
            if (const double gap = gap_to(*nearest.piece, corner); gap > bound.distance) bound = {gap, corner};
        }
        if (bound.distance > enough()) measure(bound.position);
        if (bound.distance <= enough()) return std::nullopt;
        if (const std::optional<Plane> plane = plane_of(*nearest.piece, patch, !nearest.is_enclosed)) return plane;
        return nearest.is_enclosed ? crossing_plane(patch) : halving_plane(patch);
    }

    // Of the piece's faces, and the planes that stand on a flat one's edges, that which cuts the patch most evenly.
    std::optional<Plane> plane_of(const Polytope& piece, const SurfacePatch& patch, bool with_edges) const {
        std::optional<Plane> best;
        double most = noise_;
        const auto consider = [&](const Plane& plane) {
            if (const double reach = straddle(patch, plane); reach > most) {
                most = reach;
                best = plane;
            }
        };
        std::ranges::for_each(piece.faces, consider);
        if (!with_edges || piece.faces.size() != 2) return best;
        for (const PolytopeEdge& edge : piece.edges) {
            const Vec3 from = piece.vertices[edge.from];
            const Vec3 normal = normalized(cross(piece.vertices[edge.to] - from, piece.faces[0].normal));
            consider({normal, dot(normal, from)});
        }
        return best;
    }

    std::optional<Plane> crossing_plane(const SurfacePatch& patch) const {
        std::optional<Plane> plane;
        cover_.tree().find(grown(bounds_of(patch), noise_), [&](std::uint32_t i) {
            if (cover_.in_shell(i)) plane = plane_of(cover_.pieces()[i], patch, false);
            return plane.has_value();
        });
        return plane;
    }

    const in_3d::Composite& cover_;
    double noise_;
    double allowed_;
    Overhang best_;
    std::size_t steps_left_ = limits::kOverhangSteps;
};

std::vector<SurfacePatch> patches_of(const Polytope& piece) {
    if (piece.faces.size() <= 2 && piece.vertices.size() <= 3) return {{piece.vertices.begin(), piece.vertices.end()}};
    const Faces rings = face_rings(piece);
    std::vector<SurfacePatch> patches(rings.size() == 2 ? 1 : rings.size());
    for (std::size_t i = 0; i < patches.size(); ++i) {
        for (const std::uint32_t corner : rings[i]) patches[i].push_back(piece.vertices[corner]);
    }
    return patches;
}

}  // namespace

Overhang surface_overhang(std::span<const Polytope> pieces, const in_3d::Composite& cover, double allowed,
                          Overhang known) {
    SurfaceSearch search(cover, allowed, known);
    PolytopeStore store;
    for (const Polytope& piece : pieces) {
        store.clear();
        for (SurfacePatch& patch : patches_of(piece.radius > 0 ? rounded_hull(piece, store) : piece)) {
            if (search.search(std::move(patch))) continue;
            if (search.best().distance > allowed) return search.best();
            throw Error("limit-exceeded", "measuring how far it sticks out takes more than " +
                                              counted(limits::kOverhangSteps, "step") + "; allow a greater distance");
        }
    }
    return search.best();
}

}  // namespace collide
