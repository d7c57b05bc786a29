#include "narrowphase/3d/free_space.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"

namespace collide::in_3d {
namespace {

// `start` is the line's nearest point to the origin.
Vec3 nearest_on_line(std::span<const Plane> planes, Vec3 start, Vec3 along) {
    Interval room{-kInfinity, kInfinity};
    for (const Plane& plane : planes) {
        const double rate = dot(plane.normal, along);
        if (rate > tolerance::kParallel) room.low = std::max(room.low, -plane.height_of(start) / rate);
        if (rate < -tolerance::kParallel) room.high = std::min(room.high, -plane.height_of(start) / rate);
    }
    return start + along * (room.empty() ? (room.low + room.high) / 2 : std::clamp(0.0, room.low, room.high));
}

bool is_above_all(std::span<const Plane> planes, Vec3 point, double give) {
    return std::all_of(planes.begin(), planes.end(),
                       [&](const Plane& plane) { return plane.height_of(point) >= -give; });
}

std::optional<Vec3> nearest_on_plane(std::span<const Plane> planes, const Plane& on, double give, double noise) {
    const Vec3 foot = on.normal * on.offset;
    Vec3 point = foot;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (planes[i].height_of(point) >= -noise) continue;
        const Vec3 line = cross(on.normal, planes[i].normal);
        const double sine = length(line);
        if (sine > tolerance::kParallel) {
            const Vec3 start = foot - cross(line, on.normal) * (planes[i].height_of(foot) / (sine * sine));
            point = nearest_on_line(planes.first(i), start, line / sine);
        }
        if (!is_above_all(planes.first(i + 1), point, give)) return std::nullopt;
    }
    return point;
}

}  // namespace

// Seidel's method: when a plane rules the answer out, the new answer lies on that plane.
std::optional<Vec3> nearest_above(std::span<const Plane> planes, double give, double noise) {
    std::optional<Vec3> point = Vec3{};
    for (std::size_t i = 0; point && i < planes.size(); ++i) {
        if (planes[i].height_of(*point) < -noise) point = nearest_on_plane(planes.first(i), planes[i], give, noise);
    }
    return point;
}

double MinkowskiDifference::depth_of(Vec3 translation) const {
    double depth = kInfinity;
    for (const Plane& side : sides) depth = std::min(depth, -side.height_of(translation));
    return depth;
}

// The sides of the cores' difference swept along `normal`, which also closes the edges of a flat one.
void describe_difference(const PiecePair& pair, Vec3 normal, Rounding rounding, ConvexTester& tester,
                         MinkowskiDifference& difference, std::size_t& steps) {
    const double radii = pair.a.radius + pair.b.radius;
    std::vector<Vec3> axes{normal, -normal};
    tester.add_facet_normals(pair, axes);
    if (radii > 0 || !(pair.a.has_volume() || pair.b.has_volume())) {
        const auto add_both = [&](Vec3 axis) {
            if (length(axis) > tolerance::kParallel) axes.insert(axes.end(), {normalized(axis), -normalized(axis)});
        };
        for (const Polytope* piece : {&pair.a, &pair.b}) {
            for (const PolytopeEdge& edge : piece->edges) {
                const Vec3 along = normalized(piece->vertices[edge.to] - piece->vertices[edge.from]);
                add_both(cross(along, normal));
                if (piece->faces.empty()) add_both(along);
            }
        }
        if (rounding == Rounding::around) {
            for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) add_both(axis);
        }
    }
    const auto rounded = [](Vec3 axis) {
        return per_axis(axis, axis, [](double value, double) { return std::round(value / tolerance::kSameAxis); });
    };
    std::stable_sort(axes.begin(), axes.end(), [&](Vec3 p, Vec3 q) { return rounded(p) < rounded(q); });
    axes.erase(std::unique(axes.begin(), axes.end(), [&](Vec3 p, Vec3 q) { return rounded(p) == rounded(q); }),
               axes.end());

    difference.sides.clear();
    for (const Vec3 axis : axes) {
        const double left_out = rounding == Rounding::within ? radii * (1 - std::abs(dot(axis, normal))) : 0;
        difference.sides.push_back({axis, -separation_along(pair, axis) - left_out});
    }
    steps += pair.a.edges.size() * pair.b.edges.size() / 4 +
             axes.size() * (4 + (pair.a.vertices.size() + pair.b.vertices.size()) / 16);
}

std::optional<FreePoint> FreeSearch::run(Task task) {
    fences_.clear();
    regions_.assign(1, {0, kNoFence, Vec3{}});
    proven_ = task.farthest;
    std::optional<FreePoint> best;
    while (!regions_.empty() && regions_.front().distance <= task.farthest) {
        std::pop_heap(regions_.begin(), regions_.end());
        const Region region = regions_.back();
        regions_.pop_back();
        if (task.steps > task.most_steps) {
            proven_ = std::min(proven_, region.distance);
            break;
        }
        if (!region.nearest) {
            if (const std::optional<Vec3> at = solve(task, region.fence, true))
                queue(task, {length(*at), region.fence, at});
            continue;
        }
        // Once there is an answer, only ties are left in range.
        const Vec3 at = *region.nearest;
        if (best && !preferred(at, best->padded, 2 * task.noise)) continue;
        difference_.sides.clear();
        difference_.padding = 0;
        difference_.oversized = false;
        if (task.is_blocked(at, difference_)) {
            if (difference_.oversized || difference_.sides.empty()) proven_ = std::min(proven_, region.distance);
            split(task, region, at);
            continue;
        }
        if (!best) task.farthest = region.distance + task.noise;
        proven_ = std::min(proven_, region.distance);
        best = {at, solve(task, region.fence, false).value_or(at)};
        if (!task.settles_ties) break;
    }
    return best;
}

std::optional<Vec3> FreeSearch::solve(const Task& task, std::uint32_t fence, bool padded) {
    planes_.clear();
    for (; fence != kNoFence; fence = fences_[fence].parent) {
        const Fence& side = fences_[fence];
        if (padded || side.separates)
            planes_.push_back({side.plane.normal, side.plane.offset + (padded ? side.padding : 0)});
    }
    task.steps += 4 + planes_.size();
    return nearest_above(planes_, task.give, task.noise);
}

// A point of the region that is s from its nearest one, at d, is at least hypot(d, s) from the origin.
void FreeSearch::split(const Task& task, const Region& region, Vec3 nearest) {
    std::stable_sort(difference_.sides.begin(), difference_.sides.end(),
                     [&](const Plane& p, const Plane& q) { return p.height_of(nearest) > q.height_of(nearest); });
    std::uint32_t within = region.fence;
    for (const Plane& side : difference_.sides) {
        const double aside = std::max(0.0, difference_.padding - side.height_of(nearest) - task.give);
        const double at_least = std::max(length(Vec2{region.distance, aside}), side.offset - task.give);
        if (at_least > task.farthest) continue;
        const auto fence = static_cast<std::uint32_t>(fences_.size());
        fences_.push_back({side, difference_.padding, within, true});
        fences_.push_back({{-side.normal, -side.offset}, -difference_.padding, within, false});
        queue(task, {at_least, fence});
        within = fence + 1;
    }
    task.steps += 2 * difference_.sides.size();
}

void FreeSearch::queue(const Task& task, const Region& region) {
    if (region.distance > task.farthest) return;
    regions_.push_back(region);
    std::push_heap(regions_.begin(), regions_.end());
}

}  // namespace collide::in_3d
