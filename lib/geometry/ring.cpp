#include "geometry/ring.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "geometry/orientation.hpp"

namespace collide {
namespace {

// The way that a series of turns goes, as far as doubles can tell. There is no branch, and no early exit: on a short
// ring a mispredicted branch costs more than finishing.
struct TurnTally {
    double least = kInfinity;
    double most = -kInfinity;
    double scale = 0;

    // Each direction must be the difference of two points.
    void add(Vec2 from, Vec2 to) {
        const double left = from.x * to.y;
        const double right = from.y * to.x;
        least = std::min(least, left - right);
        most = std::max(most, left - right);
        scale = std::max(scale, std::abs(left + right));
    }

    // +1 or -1 if all `count` turn that way, else 0. If doubles cannot tell, `exact(i)` gives each one's orientation.
    template <class Exact>
    int common_way(std::size_t count, const Exact& exact) const {
        // Products of opposite signs, for which `scale` is too small, cannot give the wrong sign.
        const double doubt = tolerance::kOrientationFilter * scale;
        if (least > doubt) return 1;
        if (most < -doubt) return -1;
        if (least < -doubt && most > doubt) return 0;
        const int way = exact(0);
        for (std::size_t i = 1; i < count; ++i) {
            if (exact(i) != way) return 0;
        }
        return way;
    }
};

}  // namespace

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
    const std::size_t size = ring.size();
    if (size < 3) return 0;
    Vec2 corner = ring.back();
    Vec2 before = corner - ring[size - 2];
    TurnTally turns;
    int reversals = 0;
    for (const Vec2 next : ring) {
        const Vec2 after = next - corner;
        turns.add(before, after);
        reversals += static_cast<int>((before.x > 0) != (after.x > 0));
        before = after;
        corner = next;
    }
    if (reversals != 2) return 0;
    return turns.common_way(size, [&](std::size_t i) {
        return orientation(ring[previous_index(i, size)], ring[i], ring[next_index(i, size)]);
    });
}

std::optional<Vec2> star_centre(RingView ring) {
    const std::size_t size = ring.size();
    if (size < 3) return std::nullopt;
    const Vec2 middle = std::accumulate(ring.begin(), ring.end(), Vec2{}) / static_cast<double>(size);
    Vec2 before = ring.back() - middle;
    TurnTally turns;
    int half_turns = 0;
    for (const Vec2 vertex : ring) {
        const Vec2 after = vertex - middle;
        turns.add(before, after);
        half_turns += static_cast<int>((before.y < 0) != (after.y < 0));
        before = after;
    }
    const auto exact = [&](std::size_t i) { return orientation(middle, ring[i], ring[next_index(i, size)]); };
    return half_turns == 2 && turns.common_way(size, exact) != 0 ? std::optional(middle) : std::nullopt;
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
