#include "narrowphase/2d/minkowski_difference.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "narrowphase/contact.hpp"

namespace collide {
namespace {

// The vertex that is least, or greatest, by x and then y.
std::size_t extreme_vertex(RingView ring, double sign) {
    std::size_t best = 0;
    Vec2 least = ring[0] * sign;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        const Vec2 point = ring[i] * sign;
        if (point.x == least.x && point.y < least.y) [[unlikely]]
            best = i;
        best = point.x < least.x ? i : best;
        least = ring[best] * sign;
    }
    return best;
}

// Orders edge directions as they come round a ring that starts at its lowest x.
bool turns_earlier(Vec2 a, Vec2 b) {
    const auto forward = [](Vec2 edge) { return (edge.x > 0) | ((edge.x == 0) & (edge.y > 0)); };
    return (forward(a) > forward(b)) | ((forward(a) == forward(b)) & (cross(a, b) >= 0));
}

Interval times_in_disc(Vec2 from_centre, Vec2 along, double radius) {
    const double speed = length(along);
    const double aside = cross(from_centre, along) / speed;
    if (std::abs(aside) > radius) return kEmptyInterval;
    const double middle = -dot(from_centre, along) / speed;
    const double half = std::sqrt((radius - aside) * (radius + aside));
    return {(middle - half) / speed, (middle + half) / speed};
}

}  // namespace

void MinkowskiDifference::assign(const Piece& a, const Piece& b, Vec2 offset) {
    std::size_t i = extreme_vertex(a.vertices, 1);
    std::size_t j = extreme_vertex(b.vertices, -1);
    std::size_t a_left = a.size() > 1 ? a.size() : 0;
    std::size_t b_left = b.size() > 1 ? b.size() : 0;
    const bool is_point = a_left + b_left == 0;
    sides_.resize(is_point ? 1 : a_left + b_left);
    radius_ = a.radius + b.radius;
    Bounds2 core;
    // Which piece's edge comes next cannot be predicted, so it selects values rather than a branch.
    for (Side& side : sides_) {
        const std::array<Vec2, 2> edges{b.vertices[j] - b.vertices[next_index(j, b.size())],
                                        a.vertices[next_index(i, a.size())] - a.vertices[i]};
        const auto of_a = static_cast<std::size_t>((b_left == 0) | ((a_left > 0) & turns_earlier(edges[1], edges[0])));
        side = {a.vertices[i] - (b.vertices[j] + offset), is_point ? Vec2{} : right_of(normalized(edges[of_a])),
                a.vertices[i]};
        core.add(side.from);
        i = i + of_a == a.size() ? 0 : i + of_a;
        j = j + 1 - of_a == b.size() ? 0 : j + 1 - of_a;
        a_left -= of_a;
        b_left -= 1 - of_a;
    }
    core_bounds_ = core;
}

void MinkowskiDifference::assign(const Piece& piece) {
    const Vec2 origin;
    assign(piece, {{&origin, 1}}, {});
}

double MinkowskiDifference::widest_separation(Vec2 at) const {
    double widest = -kInfinity;
    for (const Side& side : sides_) widest = std::max(widest, dot(at - side.from, side.normal));
    return widest;
}

std::size_t MinkowskiDifference::nearest_side(Vec2 at) const {
    std::size_t nearest = 0;
    double least = kInfinity;
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        const double squared = length_squared(at - closest_on_segment(sides_[i].from, end_of(i), at));
        if (squared < least) {
            least = squared;
            nearest = i;
        }
    }
    return nearest;
}

Gap MinkowskiDifference::gap_at(Vec2 at, double noise) const {
    const double separation = widest_separation(at);
    // No side separates a flat core from a point beyond its end, so only a clear inside is proof.
    if (separation >= -noise) {
        const std::size_t side = nearest_side(at);
        const Vec2 away = at - closest_on_segment(sides_[side].from, end_of(side), at);
        const double distance = length(away);
        if (distance > std::max(separation, 0.0) + noise) return {distance - radius_, away / distance};
        // On a corner of the core, every direction round that corner ties.
        const bool faces_x = radius_ > 0 && distance <= noise && at.x >= core_bounds_.max.x - noise;
        if (sides_.size() == 1 || faces_x) return {distance - radius_, {1, 0}};
    }
    Vec2 normal = Vec2::all(-kInfinity);
    for (const Side& side : sides_) {
        const bool ties = dot(at - side.from, side.normal) >= separation - noise;
        if (ties && preferred(side.normal, normal, tolerance::kParallel)) normal = side.normal;
    }
    return {separation - radius_, normal};
}

bool MinkowskiDifference::holds(Vec2 at, double depth) const {
    if (!contains(grown(core_bounds_, radius_), at)) return false;
    const double separation = widest_separation(at);
    if (separation - radius_ >= -depth) return false;
    if (separation < -depth) return true;
    return gap_at(at, tolerance::rounding(magnitude(core_bounds_) + radius_)).distance < -depth;
}

std::array<Vec2, 2> MinkowskiDifference::core_points(Vec2 at) const {
    if (widest_separation(at) < -tolerance::rounding(magnitude(core_bounds_))) {
        // The weights that make `at` from three of the difference's corners make one point from either piece's.
        const Side& pivot = sides_[0];
        const Side* best = nullptr;
        Vec2 weights;
        double best_margin = -kInfinity;
        for (std::size_t i = 1; i + 1 < sides_.size(); ++i) {
            const Vec2 p = sides_[i].from - pivot.from;
            const Vec2 q = sides_[i + 1].from - pivot.from;
            if (cross(p, q) <= 0) continue;
            const Vec2 w = Vec2{cross(at - pivot.from, q), cross(p, at - pivot.from)} / cross(p, q);
            // Scaling by area keeps a sliver's meaningless weights from winning.
            const double margin = std::min({w.x, w.y, 1 - w.x - w.y});
            const double score = margin >= -tolerance::kParallel ? cross(p, q) : margin;
            if (score > best_margin) {
                best_margin = score;
                best = &sides_[i];
                weights = w;
            }
        }
        if (best != nullptr) {
            const Vec2 point =
                pivot.on_a + (best[0].on_a - pivot.on_a) * weights.x + (best[1].on_a - pivot.on_a) * weights.y;
            return {point, point};
        }
    }
    const std::size_t i = nearest_side(at);
    const Side& side = sides_[i];
    const Side& next = sides_[next_index(i, sides_.size())];
    const Vec2 nearest = closest_on_segment(side.from, next.from, at);
    const Vec2 on_a = side.on_a == next.on_a ? side.on_a : side.on_a + (nearest - side.from);
    return {on_a, on_a + (at - nearest)};
}

Interval MinkowskiDifference::times_within(double radius, Vec2 from, Vec2 along) const {
    Interval times{-kInfinity, kInfinity};
    for (const Side& side : sides_) keep_below_zero(times, dot(from - side.from, side.normal), dot(along, side.normal));
    // The bounds close the ends of a flat core.
    if (!times.empty()) times = collide::times_inside(moved(core_bounds_, -from), along, times);
    if (radius == 0) return times;

    // The rounded shape is its core, a disc at each corner and a slab on each side; being convex, it is one stretch.
    if (times.empty()) times = kEmptyInterval;
    const auto include = [&](Interval part) {
        if (!part.empty()) times = {std::min(times.low, part.low), std::max(times.high, part.high)};
    };
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        const Side& side = sides_[i];
        include(times_in_disc(from - side.from, along, radius));
        if (sides_.size() == 1) break;
        const Vec2 forward = left_of(side.normal);
        Interval slab{-kInfinity, kInfinity};
        keep_below_zero(slab, dot(from - side.from, side.normal) - radius, dot(along, side.normal));
        keep_below_zero(slab, -dot(from - side.from, side.normal), -dot(along, side.normal));
        keep_below_zero(slab, dot(side.from - from, forward), -dot(along, forward));
        keep_below_zero(slab, dot(from - end_of(i), forward), dot(along, forward));
        include(slab);
    }
    return times;
}

std::optional<double> MinkowskiDifference::entry_time(Vec2 along, double depth) const {
    if (radius_ > depth) {
        const Interval deep = times_within(radius_ - depth, {}, along);
        if (deep.empty() || deep.high <= 0 || deep.low >= 1) return std::nullopt;
        return std::max(times_inside({}, along).low, 0.0);
    }
    // The separating axis test against the path, which also holds for a flat core that the path crosses in an instant.
    const Interval aside = spread_across(normalized(along));
    if (aside.low >= -depth || aside.high <= depth) return std::nullopt;
    double entry = 0;
    for (const Side& side : sides_) {
        const double start = -dot(side.from, side.normal) - radius_;
        const double rate = dot(along, side.normal);
        if (std::min(start, start + rate) >= -depth) return std::nullopt;
        if (rate < 0) entry = std::max(entry, -start / rate);
    }
    return entry;
}

double MinkowskiDifference::exit_time(Vec2 from, Vec2 along) const {
    if (radius_ > 0) return times_inside(from, along).high;
    double exit = kInfinity;
    for (const Side& side : sides_) {
        // A side that the path does not approach gives infinity, or a NaN, which std::min passes over.
        const double signed_rate = dot(along, side.normal);
        const double rate = (signed_rate + std::abs(signed_rate)) / 2;
        exit = std::min(exit, dot(side.from - from, side.normal) / rate);
    }
    return exit;
}

Interval MinkowskiDifference::spread_across(Vec2 direction) const {
    Interval spread = kEmptyInterval;
    for (const Side& side : sides_) {
        const double aside = cross(direction, side.from);
        spread = {std::min(spread.low, aside - radius_), std::max(spread.high, aside + radius_)};
    }
    return spread;
}

bool MinkowskiDifference::arc_exit(const Arc& arc, Vec2 start, bool leftward, double noise, Vec2& exit) const {
    const double way = leftward ? 1 : -1;
    exit = leftward ? arc.to : arc.from;
    bool found = false;
    // The arc's circle crosses a line, or another circle, where its direction has a given share along an axis.
    const auto try_crossings = [&](Vec2 axis, double share) {
        if (std::abs(share) > 1) return;
        const double aside = std::sqrt((1 - share) * (1 + share));
        for (const double sign : {-1.0, 1.0}) {
            const Vec2 direction = axis * share + left_of(axis) * (aside * sign);
            const bool sooner =
                way * cross(start, direction) > 0 && way * cross(direction, exit) >= 0 && dot(start, direction) > -0.5;
            if (sooner && !holds(arc.centre + direction * arc.radius, noise)) {
                exit = direction;
                found = true;
            }
        }
    };
    for (const Side& side : sides_) {
        const Vec2 toward = side.from - arc.centre;
        if (sides_.size() > 1) try_crossings(side.normal, (dot(toward, side.normal) + radius_) / arc.radius);
        const double apart = length(toward);
        if (radius_ > 0 && apart > 0) {
            try_crossings(toward / apart,
                          ((arc.radius - radius_) * (arc.radius + radius_) + apart * apart) / (2 * apart * arc.radius));
        }
    }
    return found;
}

}  // namespace collide
