#include "decompose/3d/convex/proof.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"

namespace collide::convex {
namespace {

// Small triangles would chip at a cell for ever.
bool is_large(const Triangle& triangle, double cell_radius) {
    return triangle.area > 0 && 2 * length(bounds_of(triangle.corners).size()) > cell_radius;
}

class Prover {
public:
    Prover(const Solid& solid, double enough) : solid_(solid), enough_(enough) {}

    // Breadth first, which finds a point that strays before much is spent on the rest.
    Proof run(const Cell& hull, double too_far, std::size_t most_cells) {
        Proof proof;
        for (std::deque<Cell> open{hull}; !open.empty(); open.pop_front()) {
            const Cell& cell = open.front();
            const std::optional<Plane> cut = examine(cell);
            if (++proof.cells > most_cells || found_ > too_far) return proof;
            if (!cut) continue;
            open.push_back(cell_behind(cell, *cut, solid_.noise()));
            open.push_back(cell_behind(cell, flipped(*cut), solid_.noise()));
        }
        proof.bound = bound_;
        return proof;
    }

    // Gives up on a bound below `enough`.
    void settle_for(double enough) {
        enough_ = enough;
        bound_ = 0;
    }

    double goal() const { return std::max(enough_, found_ * (1 + tolerance::kHullBoundSlack)); }

private:
    bool accept(double bound) {
        if (bound > goal()) return false;
        bound_ = std::max(bound_, bound);
        return true;
    }

    // The greatest distance from a corner, and that corner.
    static std::pair<double, Vec3> farthest_corner(const Cell& cell, const Triangle& triangle) {
        std::pair<double, Vec3> farthest{-1, {}};
        for (const Vec3 corner : cell.corners) {
            if (const double squared = triangle.distance_squared_to(corner); squared > farthest.first)
                farthest = {squared, corner};
        }
        return {std::sqrt(farthest.first), farthest.second};
    }

    // Where to cut the cell, unless it is bounded.
    std::optional<Plane> examine(const Cell& cell) {
        const Vec3 centre = mean_point(cell.corners);
        const Nearest nearest = solid_.nearest(centre);
        const Triangle& triangle = solid_.triangles()[nearest.triangle];
        const auto [reach, far_corner] = farthest_corner(cell, triangle);
        if (accept(reach)) return std::nullopt;
        double radius = 0;
        for (const Vec3 corner : cell.corners) radius = std::max(radius, distance(corner, centre));
        const bool is_clear = nearest.distance > solid_.noise();
        const bool is_inside = is_clear && solid_.contains(centre);
        if (is_inside && accept(std::max(0.0, radius - nearest.distance))) return std::nullopt;
        if (!is_inside) {
            found_ = std::max(found_, nearest.distance);
            if (!solid_.has_surface_within(far_corner, found_) && !solid_.contains(far_corner))
                found_ = solid_.nearest(far_corner).distance;
            if (accept(reach)) return std::nullopt;
        }
        const Triangle* crossing = nullptr;
        if (!cell.planes.empty()) {
            const double shrinking = std::min(goal(), radius / 2);
            crossing = crossing_triangle(cell, centre, 1 - shrinking / radius, triangle);
            if (crossing == nullptr && is_inside && accept(shrinking)) return std::nullopt;
        }
        if (crossing != nullptr && is_large(*crossing, radius) &&
            divides(crossing->plane, cell.corners, 2 * solid_.noise()))
            return crossing->plane;
        if (crossing == nullptr && is_large(triangle, radius)) {
            if (const std::optional<Plane> wall = wall_between(triangle, far_corner, cell)) return wall;
            if (const std::optional<Plane> mitre = mitre_between(triangle, centre, far_corner, cell)) return mitre;
        }
        const Vec3 along = normalized(long_axis(cell.corners));
        const Interval range = heights_of(cell.corners, {along, 0});
        return Plane{along, (range.low + range.high) / 2};
    }

    // The plane that stands on a side of the triangle, if one parts `corner` from what is over the triangle.
    std::optional<Plane> wall_between(const Triangle& triangle, Vec3 corner, const Cell& cell) const {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 from = triangle.corners[i];
            const Plane wall =
                plane_through(from, normalized(cross(triangle.corners[(i + 1) % 3] - from, triangle.plane.normal)));
            const Interval range = heights_of(cell.corners, wall);
            const double least = std::max(2 * solid_.noise(), goal() / 8);
            if (wall.height_of(corner) > least && range.low < -least) return wall;
        }
        return std::nullopt;
    }

    // The plane halfway between the triangle's and that of a large one nearer to `corner`. In a groove the farthest
    // points lie along it.
    std::optional<Plane> mitre_between(const Triangle& triangle, Vec3 centre, Vec3 corner, const Cell& cell) const {
        const Triangle& other = solid_.triangles()[solid_.nearest(corner).triangle];
        const auto facing_centre = [&](const Plane& plane) {
            return plane.height_of(centre) < 0 ? flipped(plane) : plane;
        };
        const Plane own = facing_centre(triangle.plane);
        const Plane theirs = facing_centre(other.plane);
        const double size = distance(own.normal, theirs.normal);
        if (!is_large(other, distance(centre, corner)) || dot(own.normal, theirs.normal) > tolerance::kAlikeNormals)
            return std::nullopt;
        const Plane mitre{(own.normal - theirs.normal) / size, (own.offset - theirs.offset) / size};
        const double least = std::max(2 * solid_.noise(), goal() * tolerance::kHullBoundSlack / 4);
        const bool parts_them = mitre.height_of(corner) > least && heights_of(cell.corners, mitre).low < -least;
        return parts_them ? std::optional(mitre) : std::nullopt;
    }

    // One that meets the cell once that is scaled about `centre`.
    const Triangle* crossing_triangle(const Cell& cell, Vec3 centre, double scale, const Triangle& likely) {
        planes_.assign(cell.planes.begin(), cell.planes.end());
        for (Plane& plane : planes_) plane.offset += plane.height_of(centre) * (1 - scale);
        if (meets_planes(likely)) return &likely;
        const Bounds3 bounds = bounds_of(cell.corners);
        const auto may_meet = [&](const Bounds3& box) {
            if (!intersects(box, bounds)) return false;
            const Vec3 middle = box.centre();
            const Vec3 half = box.size() * 0.5;
            return std::ranges::none_of(planes_, [&](const Plane& plane) {
                return plane.height_of(middle) > dot(highest(plane.normal, -plane.normal), half);
            });
        };
        const Triangle* crossing = nullptr;
        solid_.tree().find_if(may_meet, [&](std::uint32_t t) {
            if (meets_planes(solid_.triangles()[t])) crossing = &solid_.triangles()[t];
            return crossing != nullptr;
        });
        return crossing;
    }

    bool meets_planes(const Triangle& triangle) {
        if (std::ranges::any_of(planes_, [&](const Plane& p) { return heights_of(triangle.corners, p).low > 0; }))
            return false;
        left_.assign(triangle.corners.begin(), triangle.corners.end());
        for (std::size_t i = 0; i < planes_.size() && !left_.empty(); ++i) {
            clipped_.clear();
            append_part_behind(left_, planes_[i], 0, clipped_);
            left_.swap(clipped_);
        }
        return !left_.empty();
    }

    const Solid& solid_;
    double enough_;
    double found_ = 0;  // some point of the hull is this far from the solid
    double bound_ = 0;
    std::vector<Plane> planes_;
    Points left_;
    Points clipped_;
};

}  // namespace

Proof prove_within(const Solid& solid, const Cell& hull, double limit) {
    return Prover(solid, limit).run(hull, limit / (1 + tolerance::kHullBoundSlack), limits::kHullProofCells);
}

double tightened_bound(const Solid& solid, const Cell& hull, double proved) {
    Prover prover(solid, std::max(tolerance::kExactHull * solid.size(), 16 * solid.noise()));
    while (prover.goal() < proved) {
        if (const Proof proof = prover.run(hull, proved, limits::kHullBoundCells); proof.bound)
            return std::min(proved, *proof.bound);
        const double between = std::sqrt(prover.goal() * proved);
        prover.settle_for(std::max(between / (between > 16 * prover.goal() ? 8 : 1), prover.goal() * 1.1));
    }
    return proved;
}

}  // namespace collide::convex
