#include "narrowphase/outlines.hpp"

#include <bit>

namespace collide {
namespace {

// Bit i is set if the edge that ends at vertex i may meet `region`.
std::uint64_t edges_near(RingView ring, const Bounds2& region) {
    std::uint64_t mask = 0;
    for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
        mask |= std::uint64_t{intersects(bounds_between(ring[before], ring[i]), region)} << i;
    }
    return mask;
}

struct OutlineEdge {
    Vec2 from;
    Vec2 to;
};

OutlineEdge lowest_edge(RingView ring, std::uint64_t mask, Vec2 offset) {
    const auto i = static_cast<std::size_t>(std::countr_zero(mask));
    return {ring[previous_index(i, ring.size())] + offset, ring[i] + offset};
}

// At least how far both ends are to one side of the line; or, negative, how far they are to opposite sides.
double clearance(const OutlineEdge& line, const OutlineEdge& ends) {
    const Vec2 along = line.to - line.from;
    const double first = cross(along, ends.from - line.from);
    const double second = cross(along, ends.to - line.from);
    return std::max(std::min(first, second), -std::max(first, second)) / (std::abs(along.x) + std::abs(along.y));
}

}  // namespace

Glance glance_at(const BoundedRing& a, const BoundedRing& b, Vec2 offset, const PairLimits& limits) {
    if (a.ring.size() < 3 || b.ring.size() < 3 || std::max(a.ring.size(), b.ring.size()) > 64) return Glance::unsure;
    const double clear = limits.reach + limits.noise;
    const Bounds2 around_b = grown(moved(b.bounds, offset), clear);
    const std::uint64_t of_b = edges_near(b.ring, grown(moved(a.bounds, -offset), clear));
    bool close = contains(around_b, a.bounds) || contains(grown(a.bounds, 2 * clear), around_b);
    for (std::uint64_t of_a = edges_near(a.ring, around_b); of_a != 0; of_a &= of_a - 1) {
        const OutlineEdge p = lowest_edge(a.ring, of_a, {});
        double least = kInfinity;
        for (std::uint64_t rest = of_b; rest != 0; rest &= rest - 1) {
            const OutlineEdge q = lowest_edge(b.ring, rest, offset);
            least = std::min(least, std::max(clearance(p, q), clearance(q, p)));
        }
        if (least < -limits.slack - limits.noise) return Glance::overlapping;
        close = close || least <= clear;
    }
    return close ? Glance::unsure : Glance::apart;
}

}  // namespace collide
