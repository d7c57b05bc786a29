#include "narrowphase/2d/quick_test.hpp"

#include <bit>

namespace collide {
namespace {

// Bit i is set if the edge that ends at vertex i may meet `region`: unless both its ends are beyond the same side.
std::uint64_t edges_near(const BoundedRing& outline, const Bounds2& region) {
    const RingView ring = outline.ring;
    const auto edges_beyond = [&](const auto& is_beyond) {
        std::uint64_t vertices = 0;
        for (std::size_t i = ring.size(); i-- > 0;) vertices = 2 * vertices + std::uint64_t{is_beyond(ring[i])};
        return vertices & (vertices << 1 | vertices >> (ring.size() - 1));
    };
    const Bounds2& own = outline.bounds;
    std::uint64_t near = ~std::uint64_t{0} >> (64 - ring.size());
    if (own.min.x < region.min.x) near &= ~edges_beyond([&](Vec2 at) { return at.x < region.min.x; });
    if (own.max.x > region.max.x) near &= ~edges_beyond([&](Vec2 at) { return at.x > region.max.x; });
    if (own.min.y < region.min.y) near &= ~edges_beyond([&](Vec2 at) { return at.y < region.min.y; });
    if (own.max.y > region.max.y) near &= ~edges_beyond([&](Vec2 at) { return at.y > region.max.y; });
    return near;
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

QuickTest quick_test(const BoundedRing& a, const BoundedRing& b, Vec2 offset, const PairLimits& limits) {
    if (a.ring.size() < 3 || b.ring.size() < 3 || std::max(a.ring.size(), b.ring.size()) > 64) return {};
    const double clear = limits.reach + limits.noise;
    const Bounds2 around_b = grown(moved(b.bounds, offset), clear);
    const std::uint64_t of_b = edges_near(b, grown(moved(a.bounds, -offset), clear));
    bool close = contains(around_b, a.bounds) || contains(grown(a.bounds, 2 * clear), around_b);
    for (std::uint64_t of_a = edges_near(a, around_b); of_a != 0; of_a &= of_a - 1) {
        const OutlineEdge p = lowest_edge(a.ring, of_a, {});
        for (std::uint64_t rest = of_b; rest != 0; rest &= rest - 1) {
            const OutlineEdge q = lowest_edge(b.ring, rest, offset);
            const double least = std::max(clearance(p, q), clearance(q, p));
            if (least < -limits.slack - limits.noise)
                return {QuickTest::Verdict::overlapping, {p.from, p.to, q.from, q.to}};
            close |= least <= clear;
        }
    }
    return {close ? QuickTest::Verdict::unsure : QuickTest::Verdict::apart};
}

}  // namespace collide
