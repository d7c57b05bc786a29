#include "narrowphase/convex.hpp"

#include <algorithm>
#include <bit>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

void set_gap(Contact<2>& contact, const PairLimits& limits, Gap gap) {
    contact.kind = limits.kind_of(gap.distance);
    contact.amount = contact.kind == ContactKind::touch ? 0 : std::abs(gap.distance);
    contact.normal = gap.normal;
}

void set_point(Contact<2>& contact, Vec2 point) {
    contact.point_count = 1;
    contact.points[0] = point;
}

// For cores `apart` along the normal, the first at `on_a`: the middle of the stretch that both radii cover, or the two
// surface points of a near pair.
void set_points_between(Contact<2>& contact, const PiecePair& pair, Vec2 on_a, double apart) {
    const double b_starts = std::max(-pair.a.radius, apart - pair.b.radius);
    const double a_ends = std::min(pair.a.radius, apart + pair.b.radius);
    if (contact.kind != ContactKind::near) return set_point(contact, on_a + contact.normal * ((b_starts + a_ends) / 2));
    contact.point_count = 2;
    contact.points = {on_a + contact.normal * a_ends, on_a + contact.normal * b_starts};
}

// How far `other`, standing at `offset`, is outside the edge from `from` to `to`, times the edge's length.
double scaled_separation(Vec2 from, Vec2 to, RingView other, Vec2 offset) {
    const Vec2 outward = right_of(to - from);
    double least = dot(outward, other[0]);
    for (std::size_t i = 1; i < other.size(); ++i) least = std::min(least, dot(outward, other[i]));
    return least + dot(outward, offset - from);
}

// The widest separation over the edges of `ring`, stopping at the first above `reach`. Edge i ends at vertex i.
double widest_edge_separation(RingView ring, RingView other, Vec2 offset, double reach, double* separations) {
    double widest = -kInfinity;
    Vec2 from = ring.back();
    for (std::size_t i = 0; i < ring.size() && widest <= reach; ++i) {
        separations[i] = scaled_separation(from, ring[i], other, offset) / distance(from, ring[i]);
        widest = std::max(widest, separations[i]);
        from = ring[i];
    }
    return widest;
}

bool inside_convex(RingView ring, Vec2 point) {
    double least = 0;
    Vec2 from = ring.back();
    for (const Vec2 to : ring) {
        least = std::min(least, cross(to - from, point - from));
        from = to;
    }
    return least >= 0;
}

Vec2 farthest_along(RingView ring, Vec2 direction) {
    std::size_t best = 0;
    double most = dot(ring[0], direction);
    for (std::size_t i = 1; i < ring.size(); ++i) {
        const double along = dot(ring[i], direction);
        best = along > most ? i : best;
        most = std::max(most, along);
    }
    return ring[best];
}

void set_common_point(const PiecePair& pair, Obstacle& scratch, Contact<2>& contact) {
    scratch.assign(pair.a, pair.b, pair.offset);
    set_point(contact, scratch.core_points({})[0]);
}

}  // namespace

bool circles_contact(const PiecePair& pair, const PairLimits& limits, Contact<2>& contact) {
    const Vec2 between = pair.b.vertices[0] + pair.offset - pair.a.vertices[0];
    const double radii = pair.a.radius + pair.b.radius;
    if (length_squared(between) > (radii + limits.reach) * (radii + limits.reach)) return false;
    const double apart = length(between);
    set_gap(contact, limits, {apart - radii, apart > limits.noise ? between / apart : Vec2{1, 0}});
    set_points_between(contact, pair, pair.a.vertices[0], apart);
    return true;
}

bool rects_contact(const PiecePair& pair, const PairLimits& limits, Obstacle& scratch, Contact<2>& contact) {
    const Bounds2 a = bounds_between(pair.a.vertices[0], pair.a.vertices[2]);
    const Bounds2 b = moved(bounds_between(pair.b.vertices[0], pair.b.vertices[2]), pair.offset);
    const Vec2 beyond = b.min - a.max;
    const Vec2 short_of = a.min - b.max;
    const double widest = largest(highest(beyond, short_of));
    if (widest > limits.reach) return false;
    if (widest > limits.noise) return pieces_contact(pair, limits, scratch, contact);
    const double tie = widest - limits.noise;
    const Vec2 normal = beyond.x >= tie     ? Vec2{1, 0}
                        : beyond.y >= tie   ? Vec2{0, 1}
                        : short_of.y >= tie ? Vec2{0, -1}
                                            : Vec2{-1, 0};
    set_gap(contact, limits, {widest, normal});
    set_point(contact, (highest(a.min, b.min) + lowest(a.max, b.max)) * 0.5);
    return true;
}

bool polygon_circle_contact(const PiecePair& pair, const PairLimits& limits, Obstacle& scratch, Contact<2>& contact) {
    const bool circle_first = pair.a.size() == 1;
    const RingView ring = circle_first ? pair.b.vertices : pair.a.vertices;
    const double radius = pair.a.radius + pair.b.radius;
    const Vec2 centre = circle_first ? pair.a.vertices[0] - pair.offset : pair.b.vertices[0] + pair.offset;

    std::array<Vec2, kSmallPolygon> aways;
    std::size_t nearest = 0;
    double least = kInfinity;
    double second_least = kInfinity;
    double outside = 0;
    Vec2 from = ring.back();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 edge = ring[i] - from;
        const double share = std::min(std::max(dot(centre - from, edge) / length_squared(edge), 0.0), 1.0);
        aways[i] = centre - from - edge * share;
        const double squared = length_squared(aways[i]);
        nearest = squared < least ? i : nearest;
        second_least = std::min(second_least, std::max(least, squared));
        least = std::min(least, squared);
        outside = std::max(outside, cross(centre - from, edge));
        from = ring[i];
    }
    if (outside > 0 && least > (radius + limits.reach) * (radius + limits.reach)) return false;
    const double apart = std::sqrt(least);
    // A centre on the outline has no direction of its own, and one inside may be as near to two edges.
    const double tie = apart + limits.noise;
    if (apart * tolerance::kParallel <= limits.noise || (outside <= 0 && second_least <= tie * tie)) {
        return pieces_contact(pair, limits, scratch, contact);
    }
    const double signed_apart = outside > 0 ? apart : -apart;
    const Vec2 outward = aways[nearest] / signed_apart;
    set_gap(contact, limits, {signed_apart - radius, circle_first ? -outward : outward});

    const Vec2 shift = circle_first ? pair.offset : Vec2{};
    const Vec2 on_polygon = centre - aways[nearest];
    const Vec2 on_circle = centre - outward * radius;
    if (contact.kind == ContactKind::near) {
        contact.point_count = 2;
        contact.points[circle_first ? 1 : 0] = on_polygon + shift;
        contact.points[circle_first ? 0 : 1] = on_circle + shift;
    } else {
        const Vec2 middle = (on_polygon + on_circle) * 0.5;
        set_point(contact, (outside <= 0 ? centre : inside_convex(ring, middle) ? middle : on_polygon) + shift);
    }
    return true;
}

bool polygons_contact(const PiecePair& pair, const PairLimits& limits, Obstacle& scratch, Contact<2>& contact) {
    const RingView a = pair.a.vertices;
    const RingView b = pair.b.vertices;
    std::array<double, 2 * kSmallPolygon> separations;
    const double by_a = widest_edge_separation(a, b, pair.offset, limits.reach, separations.data());
    if (by_a > limits.reach) return false;
    const double widest =
        std::max(by_a, widest_edge_separation(b, a, -pair.offset, limits.reach, &separations[a.size()]));
    if (widest > limits.reach) return false;
    if (widest >= -limits.slack) return pieces_contact(pair, limits, scratch, contact);

    unsigned ties = 0;
    for (std::size_t i = 0; i < a.size() + b.size(); ++i)
        ties |= unsigned{separations[i] >= widest - limits.noise} << i;
    Vec2 normal = Vec2::all(-kInfinity);
    bool edge_of_a = true;
    for (; ties != 0; ties &= ties - 1) {
        const auto i = static_cast<std::size_t>(std::countr_zero(ties));
        const bool of_a = i < a.size();
        const RingView ring = of_a ? a : b;
        const std::size_t end = of_a ? i : i - a.size();
        const Vec2 candidate =
            right_of(normalized(ring[end] - ring[previous_index(end, ring.size())])) * (of_a ? 1.0 : -1.0);
        if (!preferred(candidate, normal, tolerance::kParallel)) continue;
        normal = candidate;
        edge_of_a = of_a;
    }
    set_gap(contact, limits, {widest, normal});

    // The corner that reaches deepest is nearly always inside the other polygon.
    const Vec2 corner = farthest_along(edge_of_a ? b : a, edge_of_a ? -normal : normal);
    if (inside_convex(edge_of_a ? a : b, edge_of_a ? corner + pair.offset : corner - pair.offset)) {
        set_point(contact, edge_of_a ? corner + pair.offset : corner);
    } else {
        set_common_point(pair, scratch, contact);
    }
    return true;
}

bool pieces_contact(const PiecePair& pair, const PairLimits& limits, Obstacle& scratch, Contact<2>& contact) {
    scratch.assign(pair.a, pair.b, pair.offset);
    const Gap gap = scratch.gap_at({}, limits.noise);
    if (gap.distance > limits.reach) return false;
    set_gap(contact, limits, gap);
    const Vec2 on_a = scratch.core_points({})[0];
    const double apart = gap.distance + scratch.radius();
    if (apart <= 0) {
        set_point(contact, on_a);
    } else {
        set_points_between(contact, pair, on_a, apart);
    }
    return true;
}

double pieces_gap(const PiecePair& pair, const PairLimits& limits, Obstacle& scratch) {
    const RingView a = pair.a.vertices;
    const RingView b = pair.b.vertices;
    if (a.size() + b.size() > 2 && std::max(a.size(), b.size()) <= kSmallPolygon) {
        std::array<double, kSmallPolygon> unused;
        const double radii = pair.a.radius + pair.b.radius;
        const double reach = limits.reach + radii;
        double widest = a.size() > 1 ? widest_edge_separation(a, b, pair.offset, reach, unused.data()) : -kInfinity;
        if (widest <= reach && b.size() > 1) {
            widest = std::max(widest, widest_edge_separation(b, a, -pair.offset, reach, unused.data()));
        }
        if (widest > reach || widest < -limits.noise) return widest - radii;
    }
    scratch.assign(pair.a, pair.b, pair.offset);
    return scratch.gap_at({}, limits.noise).distance;
}

}  // namespace collide
