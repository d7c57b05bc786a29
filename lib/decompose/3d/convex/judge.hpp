// Decides whether the hull of some points may stand for part of a solid, and counts the steps that the search spends.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "decompose/3d/convex/cell.hpp"
#include "decompose/3d/convex/rough_hull.hpp"
#include "decompose/3d/convex/solid.hpp"

namespace collide::convex {

struct ProvedHull {
    Points covered;  // the vertices of the hull of the points
    Cell cell;       // that hull, or a larger one within the vertex limit
    Bounds3 bounds;
    double bulk = 0;
    double bound = 0;  // none of it is farther from the solid
};

struct HullTerms {
    double limit = 0;
    std::size_t max_vertices = 0;
    std::span<const Vec3> keep_clear = {};  // no hull may hold one of these
};

class Judge {
public:
    Judge(const Solid& solid, const HullTerms& terms);

    const Solid& solid() const { return solid_; }
    double limit() const { return terms_.limit; }

    // Points this close to a plane are on it.
    double flat() const { return flat_; }

    // Volume, with a skin so that flat hulls differ too.
    double bulk_of(const RoughHull& hull) const { return hull.volume + hull.area * skin_; }

    RoughHull rough(std::span<const Vec3> points);

    // True only if a few samples show that the hull strays too far.
    bool clearly_strays(const RoughHull& hull);

    std::optional<ProvedHull> proved_hull(std::span<const Vec3> points);

    // A step is about the work of adding one point to a rough hull.
    void spend(std::size_t steps) { steps_ += steps; }
    std::size_t steps() const { return steps_; }

private:
    bool blocks_opening(const Cell& hull, const Bounds3& bounds) const;

    const Solid& solid_;
    HullTerms terms_;
    BoundsTree<3> marks_;  // over `keep_clear`
    double flat_;
    double skin_;
    std::size_t steps_ = 0;
};

}  // namespace collide::convex
