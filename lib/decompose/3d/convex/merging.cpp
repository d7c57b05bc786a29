#include "decompose/3d/convex/merging.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

namespace collide::convex {
namespace {

constexpr std::size_t kNeighbours = 24;
constexpr int kSharingDepth = 4;
constexpr std::size_t kSharingPlanes = 4;

Points joined_points(const Points& first, const Points& second) {
    Points points = first;
    points.insert(points.end(), second.begin(), second.end());
    sort_and_drop_repeats(points);
    return points;
}

// The nearest of the covers before `end` that one hull could reach from `bounds`. One without regions is gone.
std::vector<std::size_t> neighbours_of(const Judge& judge, const Covers& covers, const Bounds3& bounds,
                                       std::size_t end) {
    const Bounds3 reach = grown(bounds, 2 * judge.limit());
    std::vector<std::pair<double, std::size_t>> near;
    for (std::size_t i = 0; i < end; ++i) {
        if (!covers[i].regions.empty() && intersects(reach, covers[i].hull.bounds))
            near.emplace_back(distance(bounds.centre(), covers[i].hull.bounds.centre()), i);
    }
    std::ranges::sort(near);
    std::vector<std::size_t> nearest(std::min(near.size(), kNeighbours));
    for (std::size_t i = 0; i < nearest.size(); ++i) nearest[i] = near[i].second;
    return nearest;
}

void drop_gone(Covers& covers) {
    std::erase_if(covers, [](const Cover& cover) { return cover.regions.empty(); });
}

// How far the points reach past the hull's planes, and the plane that they pass most.
std::pair<double, Plane> overreach(const Cell& hull, std::span<const Vec3> points) {
    std::pair<double, Plane> worst{hull.planes.empty() ? kInfinity : -kInfinity, {}};
    for (const Plane& plane : hull.planes) {
        if (const double height = reach_along(points, plane.normal) - plane.offset; height > worst.first)
            worst = {height, plane};
    }
    return worst;
}

class Sharer {
public:
    Sharer(Judge& judge, Covers& covers) : judge_(judge), covers_(covers) {}

    bool share_out(std::size_t index) {
        const auto regions = std::exchange(covers_[index].regions, {});
        undo_.clear();
        if (std::ranges::all_of(regions, [&](const auto& region) { return place(region, 0); })) return true;
        undo_to(0);
        covers_[index].regions = regions;
        return false;
    }

private:
    void undo_to(std::size_t count) {
        for (; undo_.size() > count; undo_.pop_back()) covers_[undo_.back().first] = std::move(undo_.back().second);
    }

    void give(const std::shared_ptr<const Region>& region, std::size_t to, ProvedHull hull) {
        undo_.emplace_back(to, covers_[to]);
        covers_[to].hull = std::move(hull);
        covers_[to].regions.push_back(region);
    }

    bool place(const std::shared_ptr<const Region>& region, int depth) {
        if (region->points.empty()) return true;
        const Vec3 centre = mean_point(region->points);
        std::vector<std::size_t> near = neighbours_of(judge_, covers_, bounds_of(region->points), covers_.size());
        std::vector<std::pair<double, std::size_t>> gaps;
        gaps.reserve(near.size());
        for (const std::size_t i : near) gaps.emplace_back(overreach(covers_[i].hull.cell, {&centre, 1}).first, i);
        std::ranges::sort(gaps);
        near.resize(std::min(near.size(), kSharingPlanes + 1));
        for (std::size_t i = 0; i < near.size(); ++i) near[i] = gaps[i].second;
        for (const std::size_t i : near) {
            const Points points = joined_points(covers_[i].hull.covered, region->points);
            if (std::optional<ProvedHull> hull = judge_.proved_hull(points)) {
                give(region, i, std::move(*hull));
                return true;
            }
        }
        if (depth == kSharingDepth || near.size() < 2) return false;
        for (const Plane& plane : sharing_planes(*region, near, depth == 0 ? kSharingPlanes : 1)) {
            const std::size_t before = undo_.size();
            std::array<Region, 2> sides = cut_region(judge_.solid(), *region, plane, judge_.flat());
            judge_.spend(region->fragments.corners.size());
            const auto place_side = [&](Region& side) {
                return place(std::make_shared<const Region>(std::move(side)), depth + 1);
            };
            if (place_side(sides[1]) && place_side(sides[0])) return true;
            undo_to(before);
        }
        return false;
    }

    // The faces of neighbours that reach into the region, then planes halfway from one neighbour to another.
    std::vector<Plane> sharing_planes(const Region& region, std::span<const std::size_t> near, std::size_t most) const {
        std::vector<Plane> planes;
        const auto add = [&](const Plane& plane) {
            if (planes.size() < most && divides(plane, region.points, 4 * judge_.flat())) planes.push_back(plane);
        };
        const Vec3 centre = mean_point(region.points);
        for (const std::size_t i : near) {
            const Cell& hull = covers_[i].hull.cell;
            const auto misses = [&](const Plane& plane) {
                return heights_of(region.points, plane).low > -judge_.limit();
            };
            if (!hull.planes.empty() && std::ranges::none_of(hull.planes, misses))
                add(overreach(hull, region.points).second);
        }
        for (std::size_t k = 1; k < near.size(); ++k) {
            for (std::size_t i = 0; i < k; ++i) {
                const auto way_to = [&](std::size_t n) {
                    return overreach(covers_[n].hull.cell, {&centre, 1}).second.normal;
                };
                const Vec3 between = way_to(near[i]) - way_to(near[k]);
                if (length(between) > 0.5) add(plane_through(centre, normalized(between)));
            }
        }
        add(plane_through(centre, normalized(long_axis(region.points))));
        return planes;
    }

    Judge& judge_;
    Covers& covers_;
    std::vector<std::pair<std::size_t, Cover>> undo_;
};

}  // namespace

void merge_covers(Judge& judge, Covers& covers) {
    using Pair = std::tuple<double, std::size_t, std::size_t>;
    std::priority_queue<Pair, std::vector<Pair>, std::greater<>> pairs;
    const auto offer = [&](std::size_t later) {
        const ProvedHull& hull = covers[later].hull;
        for (const std::size_t i : neighbours_of(judge, covers, hull.bounds, later)) {
            const RoughHull joint = judge.rough(joined_points(hull.covered, covers[i].hull.covered));
            if (!judge.clearly_strays(joint))
                pairs.emplace(judge.bulk_of(joint) - hull.bulk - covers[i].hull.bulk, i, later);
        }
    };
    for (std::size_t i = 0; i < covers.size(); ++i) offer(i);
    while (!pairs.empty()) {
        const auto [added, a, b] = pairs.top();
        pairs.pop();
        if (covers[a].regions.empty() || covers[b].regions.empty()) continue;
        std::optional<ProvedHull> hull =
            judge.proved_hull(joined_points(covers[a].hull.covered, covers[b].hull.covered));
        if (!hull) continue;
        Cover joint{std::move(*hull), std::exchange(covers[a], {}).regions};
        for (auto& region : std::exchange(covers[b], {}).regions) joint.regions.push_back(std::move(region));
        covers.push_back(std::move(joint));
        offer(covers.size() - 1);
    }
    drop_gone(covers);
}

void share_out_covers(Judge& judge, Covers& covers, std::size_t steps) {
    const std::size_t end = judge.steps() + steps;
    std::ranges::stable_sort(covers, {}, [](const Cover& cover) { return cover.hull.bulk; });
    Sharer sharer(judge, covers);
    for (std::size_t i = 0; i < covers.size() && judge.steps() < end; ++i) sharer.share_out(i);
    drop_gone(covers);
}

}  // namespace collide::convex
