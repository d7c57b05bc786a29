#include "geometry/ring.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "geometry/orientation.hpp"

namespace collide {

double signed_area(RingView ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

double signed_area(const Rings& rings) {
    double area = 0;
    for (const Ring& ring : rings) area += signed_area(ring);
    return area;
}

double perimeter(RingView ring) {
    double total = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) total += distance(ring[i], ring[next_index(i, ring.size())]);
    return total;
}

int convex_winding(RingView ring) {
    if (ring.size() < 3) return 0;
    Vec2 before = ring[ring.size() - 2];
    Vec2 corner = ring.back();
    int turning = 0;
    int reversals = 0;
    // No early exit: on a short ring a mispredicted branch costs more than finishing.
    const auto rises = [](Vec2 p, Vec2 q) { return (p.x < q.x) | ((p.x == q.x) & (p.y < q.y)); };
    for (const Vec2 after : ring) {
        turning += orientation(before, corner, after);
        reversals += static_cast<int>(rises(before, corner) != rises(corner, after));
        before = corner;
        corner = after;
    }
    if (reversals != 2 || static_cast<std::size_t>(std::abs(turning)) != ring.size()) return 0;
    return turning > 0 ? 1 : -1;
}

std::optional<Vec2> star_centre(RingView ring) {
    const std::size_t size = ring.size();
    const Vec2 middle = std::accumulate(ring.begin(), ring.end(), Vec2{}) / static_cast<double>(size);
    int turning = 0;
    int half_turns = 0;
    for (std::size_t i = 0, before = size - 1; i < size; before = i++) {
        turning += orientation(middle, ring[before], ring[i]);
        half_turns += static_cast<int>((ring[before].y < middle.y) != (ring[i].y < middle.y));
    }
    return static_cast<std::size_t>(std::abs(turning)) == size && half_turns == 2 ? std::optional(middle)
                                                                                  : std::nullopt;
}

void drop_redundant_points(Ring& ring) {
    const auto on_the_way = [](Vec2 before, Vec2 point, Vec2 after) {
        return orientation(before, point, after) == 0 && strictly_between(before, after, point);
    };
    std::size_t kept = 0;
    for (const Vec2 point : ring) {
        if (kept > 0 && ring[kept - 1] == point) continue;
        if (kept > 1 && on_the_way(ring[kept - 2], ring[kept - 1], point)) --kept;
        ring[kept++] = point;
    }
    ring.resize(kept);
    if (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
    if (ring.size() > 2 && on_the_way(ring[ring.size() - 2], ring.back(), ring[0])) ring.pop_back();
    if (ring.size() > 2 && on_the_way(ring.back(), ring[0], ring[1])) ring.erase(ring.begin());
}

Ring convex_hull(RingView points) {
    Ring sorted(points.begin(), points.end());
    std::sort(sorted.begin(), sorted.end(), [](Vec2 a, Vec2 b) { return a < b; });
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    if (sorted.size() < 3) return sorted;
    Ring hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Vec2 point : sorted) {
            while (hull.size() >= start + 2 && orientation(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(sorted.begin(), sorted.end());
    }
    return hull;
}

bool encloses(RingView ring, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 from = ring[i];
        const Vec2 to = ring[next_index(i, ring.size())];
        if ((from.y > point.y) != (to.y > point.y) && (orientation(from, to, point) > 0) == (to.y > from.y)) {
            inside = !inside;
        }
    }
    return inside;
}

Ring transformed(RingView ring, const Transform& transform) {
    Ring result(ring.size());
    std::transform(ring.begin(), ring.end(), result.begin(), [&](Vec2 point) { return apply(transform, point); });
    if (determinant(transform) < 0) std::reverse(result.begin(), result.end());
    return result;
}

Ring circle_outline(Vec2 centre, double radius) {
    // A chord over the angle a lies 1 - cos(a / 2), just under a * a / 8, inside the unit circle.
    const double widest_angle = std::sqrt(8 * tolerance::kCurveError);
    const int count = 4 * static_cast<int>(std::ceil(std::numbers::pi / 2 / widest_angle));
    Ring ring;
    for (int i = 0; i < count; ++i) ring.push_back(centre + direction_at(360.0 * i / count) * radius);
    return ring;
}

Ring rounded_outline(RingView convex, double radius) {
    const Ring circle = circle_outline({}, radius);
    Ring points;
    for (std::size_t i = 0; i < convex.size(); ++i) {
        for (const Vec2 offset : circle) points.push_back(convex[i] + offset);
        if (convex.size() == 1) break;
        const Vec2 next = convex[next_index(i, convex.size())];
        const Vec2 outward = right_of(normalized(next - convex[i])) * radius;
        points.insert(points.end(), {convex[i] + outward, next + outward});
    }
    return convex_hull(points);
}

}  // namespace collide
