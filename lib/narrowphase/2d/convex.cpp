#include "narrowphase/2d/convex.hpp"

#include <algorithm>
#include <bit>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

// Indexing by side, not branching on it: either is as likely.
constexpr std::array<double, 2> kSigns{1, -1};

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
// boundary points of a near pair.
void set_points_between(Contact<2>& contact, const PiecePair& pair, Vec2 on_a, double apart) {
    const double b_starts = std::max(-pair.a.radius, apart - pair.b.radius);
    const double a_ends = std::min(pair.a.radius, apart + pair.b.radius);
    if (contact.kind != ContactKind::near) return set_point(contact, on_a + contact.normal * ((b_starts + a_ends) / 2));
    contact.point_count = 2;
    contact.points = {on_a + contact.normal * a_ends, on_a + contact.normal * b_starts};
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

void set_common_point(const PiecePair& pair, MinkowskiDifference& scratch, Contact<2>& contact) {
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

bool rects_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch, Contact<2>& contact) {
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

bool polygon_circle_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch,
                            Contact<2>& contact) {
    const std::array<const Piece*, 2> pieces{&pair.a, &pair.b};
    const auto ring_side = static_cast<std::size_t>(pair.a.size() == 1);
    const RingView ring = pieces[ring_side]->vertices;
    const double radius = pair.a.radius + pair.b.radius;
    const Vec2 centre = pieces[1 - ring_side]->vertices[0] + pair.offset * kSigns[ring_side];

    const ClosestEdges nearest = closest_edges(ring, centre, limits.noise);
    const double signed_apart = nearest.outside ? nearest.distance : -nearest.distance;
    if (signed_apart > radius + limits.reach) return false;
    // A centre on the outline has no direction of its own, and one inside may be as near to two edges.
    if ((nearest.distance * tolerance::kParallel <= limits.noise) |
        (!nearest.outside & !std::has_single_bit(nearest.ties))) {
        return pieces_contact(pair, limits, scratch, contact);
    }
    const Vec2 from = ring[nearest.edge];
    const Vec2 edge = ring[next_index(nearest.edge, ring.size())] - from;
    const Vec2 away =
        centre - from - edge * std::min(std::max(dot(centre - from, edge) / length_squared(edge), 0.0), 1.0);
    const Vec2 outward = away / signed_apart;
    set_gap(contact, limits, {signed_apart - radius, outward * kSigns[ring_side]});

    const Vec2 shift = pair.offset * static_cast<double>(ring_side);
    const Vec2 on_polygon = centre - away;
    const Vec2 on_circle = centre - outward * radius;
    if (contact.kind == ContactKind::near) {
        contact.point_count = 2;
        contact.points[ring_side] = on_polygon + shift;
        contact.points[1 - ring_side] = on_circle + shift;
    } else {
        const Vec2 middle = (on_polygon + on_circle) * 0.5;
        set_point(contact, (!nearest.outside ? centre : inside_convex(ring, middle) ? middle : on_polygon) + shift);
    }
    return true;
}

bool polygons_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch,
                      Contact<2>& contact) {
    const RingView a = pair.a.vertices;
    const RingView b = pair.b.vertices;
    const WidestEdges edges = widest_edges(a, b, pair.offset, limits.noise);
    const double widest = edges.separation;
    if (widest > limits.reach) return false;
    if (widest >= -limits.slack) return pieces_contact(pair, limits, scratch, contact);

    const std::array<RingView, 2> rings{a, b};
    Vec2 normal = Vec2::all(-kInfinity);
    std::size_t owner = 0;
    for (std::uint32_t ties = edges.ties; ties != 0; ties &= ties - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(ties));
        const std::size_t side = bit / kSmallPolygon;
        const std::size_t i = bit % kSmallPolygon;
        const Vec2 candidate =
            right_of(normalized(rings[side][next_index(i, rings[side].size())] - rings[side][i])) * kSigns[side];
        if (!preferred(candidate, normal, tolerance::kParallel)) continue;
        normal = candidate;
        owner = side;
    }
    set_gap(contact, limits, {widest, normal});

    // The corner that reaches deepest is nearly always inside the other polygon.
    const Vec2 corner = farthest_along(rings[1 - owner], normal * -kSigns[owner]);
    const std::array<Vec2, 2> in_frames{corner + pair.offset * kSigns[owner], corner};
    if (inside_convex(rings[owner], in_frames[0])) {
        set_point(contact, in_frames[owner]);
    } else {
        set_common_point(pair, scratch, contact);
    }
    return true;
}

bool pieces_contact(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch,
                    Contact<2>& contact) {
    scratch.assign_near(pair.a, pair.b, pair.offset, {}, limits.noise);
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

double pieces_gap(const PiecePair& pair, const PairLimits& limits, MinkowskiDifference& scratch) {
    const RingView a = pair.a.vertices;
    const RingView b = pair.b.vertices;
    if (a.size() + b.size() > 2 && std::max(a.size(), b.size()) <= kSmallPolygon) {
        const double radii = pair.a.radius + pair.b.radius;
        const double reach = limits.reach + radii;
        const double widest = widest_separation(a, b, pair.offset);
        if (widest > reach || widest < -limits.noise) return widest - radii;
    }
    scratch.assign_near(pair.a, pair.b, pair.offset, {}, limits.noise);
    return scratch.gap_at({}, limits.noise).distance;
}

}  // namespace collide
