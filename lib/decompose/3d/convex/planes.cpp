#include "decompose/3d/convex/planes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "geometry/ring.hpp"
#include "geometry/tolerance.hpp"
#include "support/parallel.hpp"

namespace collide::convex {
namespace {

constexpr std::size_t kFacePlanes = 20;
constexpr std::size_t kReflexEdges = 6;
constexpr std::size_t kWireframePoints = 300;

// Of cuts that save the same, the more even is better: the first cut through a ring or a bowl saves nothing.
constexpr double kUnevenCutCost = 0.02;

struct Wireframe {
    Points points;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    double slack = 0;
};

Wireframe wireframe_of(const Region& region) {
    const Bounds3 bounds = bounds_of(region.points);
    double spacing = largest(bounds.size()) / 65'536;
    Wireframe wires;
    if (region.points.size() > kWireframePoints) {
        const double area = rough_hull(region.points, largest(bounds.size()) / 64).area;
        spacing = std::max(spacing, std::sqrt(area / kWireframePoints));
        wires.slack = spacing / 8;
    }
    std::unordered_map<std::uint64_t, std::uint32_t> known;
    const auto index_of = [&](Vec3 point) {
        std::uint64_t key = 0;
        for (int axis = 0; axis < 3; ++axis)
            key = key << 20U | static_cast<std::uint64_t>((point[axis] - bounds.min[axis]) / spacing);
        const auto [entry, is_new] = known.try_emplace(key, static_cast<std::uint32_t>(wires.points.size()));
        if (is_new) wires.points.push_back(point);
        return entry->second;
    };
    for (std::size_t i = 0; i < region.fragments.size(); ++i) {
        std::uint32_t from = index_of(region.fragments[i].back());
        for (const Vec3 corner : region.fragments[i]) {
            const std::uint32_t to = index_of(corner);
            if (from != to) wires.edges.emplace_back(std::min(from, to), std::max(from, to));
            from = to;
        }
    }
    for (const Vec3 corner : region.cell.corners) {
        if (std::binary_search(region.points.begin(), region.points.end(), corner)) index_of(corner);
    }
    std::ranges::sort(wires.edges);
    wires.edges.erase(std::unique(wires.edges.begin(), wires.edges.end()), wires.edges.end());
    return wires;
}

// The part of the way from `from` to `to` that is more than `margin` inside the cell.
Interval stretch_inside(const Cell& cell, Vec3 from, Vec3 to, double margin) {
    Interval range{0, 1};
    for (const Plane& plane : cell.planes) {
        const double start = plane.height_of(from) + margin;
        const double end = plane.height_of(to) + margin;
        if (start > 0 && end > 0) return kEmptyInterval;
        if (start > 0) range.low = std::max(range.low, start / (start - end));
        if (end > 0) range.high = std::min(range.high, start / (start - end));
    }
    return range;
}

class Candidates {
public:
    Candidates(const Judge& judge, const Region& region, const Wireframe& wires)
        : solid_(judge.solid()),
          region_(region),
          points_(wires.points.size() > 1 && wires.slack > 0 ? wires.points : region.points),
          margin_(4 * judge.flat()),
          is_dense_(wires.slack > 0) {}

    std::vector<Plane> list() && {
        add_face_planes();
        add_reflex_planes();
        for (const Vec3 axis : solid_.axes()) add_planes_across(axis, 6);
        const Vec3 along = normalized(long_axis(points_));
        Points shadow = points_;
        for (Vec3& point : shadow) point -= along * dot(point, along);
        const Vec3 across = normalized(long_axis(shadow));
        add_planes_across(along, 4);
        add_planes_across(across, 2);
        add_planes_across(normalized(cross(along, across)), 2);
        return std::move(planes_);
    }

private:
    bool add(const Plane& plane) {
        const auto is_same = [&](const Plane& other) {
            const double sign = dot(plane.normal, other.normal) < 0 ? -1 : 1;
            return length(plane.normal - other.normal * sign) * solid_.size() <= 8 * margin_ &&
                   std::abs(plane.height_of(points_[0]) - other.height_of(points_[0]) * sign) <= 8 * margin_;
        };
        if (std::ranges::any_of(planes_, is_same) || !divides(plane, points_, margin_)) return false;
        planes_.push_back(plane);
        return true;
    }

    template <class Key>
    static std::vector<Key> heaviest_first(const std::map<Key, double>& weights) {
        std::vector<std::pair<Key, double>> entries(weights.begin(), weights.end());
        std::ranges::stable_sort(entries, [](const auto& a, const auto& b) { return a.second > b.second; });
        std::vector<Key> keys;
        keys.reserve(entries.size());
        for (const auto& entry : entries) keys.push_back(entry.first);
        return keys;
    }

    void add_face_planes() {
        std::map<std::uint32_t, double> areas;
        double total = 0;
        for (std::size_t i = 0; i < region_.fragments.size(); ++i) {
            const std::span<const Vec3> corners = region_.fragments[i];
            const Triangle& triangle = solid_.triangles()[region_.triangles[i]];
            for (std::size_t k = 2; triangle.area > 0 && k < corners.size(); ++k) {
                const double area = length(cross(corners[k - 1] - corners[0], corners[k] - corners[0]));
                areas[triangle.flat] += area;
                total += area;
            }
        }
        for (const std::uint32_t flat : heaviest_first(areas)) {
            // The facets of a smooth surface are no better than any other plane.
            if (planes_.size() == kFacePlanes || (is_dense_ && areas[flat] * 1000 < total)) break;
            add(solid_.triangles()[flat].plane);
        }
    }

    void add_reflex_planes() {
        std::map<std::pair<std::uint32_t, std::size_t>, double> weights;
        for (const std::uint32_t t : region_.triangles) {
            const Triangle& triangle = solid_.triangles()[t];
            for (std::size_t i = 0; i < 3; ++i) {
                const std::uint32_t other = triangle.reflex[i].value_or(0);
                if (other <= t) continue;
                const Vec3 from = triangle.corners[i];
                const Vec3 to = triangle.corners[(i + 1) % 3];
                const Interval inside = stretch_inside(region_.cell, from, to, margin_);
                const double bend = distance(triangle.outward(), solid_.triangles()[other].outward());
                if (!inside.empty()) weights[{t, i}] = (inside.high - inside.low) * distance(from, to) * bend;
            }
        }
        std::size_t used = 0;
        for (const auto& [t, i] : heaviest_first(weights)) {
            if (used++ == kReflexEdges) break;
            const Triangle& triangle = solid_.triangles()[t];
            const Triangle& other = solid_.triangles()[triangle.reflex[i].value_or(t)];
            const Vec3 from = triangle.corners[i];
            const Vec3 along = normalized(triangle.corners[(i + 1) % 3] - from);
            add(solid_.triangles()[triangle.flat].plane);
            add(solid_.triangles()[other.flat].plane);
            add(plane_through(from, normalized(triangle.outward() - other.outward())));
            for (const Vec3 axis : solid_.axes()) {
                if (std::abs(dot(axis, along)) < 1 - tolerance::kAlikeNormals) add(plane_through(from, axis));
            }
        }
    }

    // Through the vertices nearest to where `parts` equal slices would meet.
    void add_planes_across(Vec3 axis, int parts) {
        const Interval range = heights_of(points_, {axis, 0});
        const double slice = (range.high - range.low) / parts;
        for (int i = 1; i < parts; ++i) {
            const Plane even{axis, range.low + slice * i};
            const Vec3 vertex =
                *std::ranges::min_element(points_, {}, [&](Vec3 p) { return std::abs(even.height_of(p)); });
            if (std::abs(even.height_of(vertex)) < slice / 2) {
                add(plane_through(vertex, axis));
            } else if (2 * i == parts) {
                add(even);
            }
        }
    }

    const Solid& solid_;
    const Region& region_;
    const Points& points_;
    double margin_;
    bool is_dense_;
    std::vector<Plane> planes_;
};

struct CutScore {
    double cost = 0;
    std::size_t points = 0;
};

CutScore score_of(const Judge& judge, const Region& region, const Wireframe& wires, const Points& inner_corners,
                  const Plane& plane) {
    const double flat = judge.flat();
    std::array<Points, 2> sides;
    for (Points& side : sides) side.reserve(2 * wires.points.size());
    std::vector<double> heights(wires.points.size());
    for (std::size_t i = 0; i < heights.size(); ++i) {
        heights[i] = plane.height_of(wires.points[i]);
        if (std::abs(heights[i]) > flat) sides[heights[i] < 0 ? 0 : 1].push_back(wires.points[i]);
    }
    for (auto [low, high] : wires.edges) {
        if (heights[low] > heights[high]) std::swap(low, high);
        const bool is_behind = heights[low] < -flat;
        const bool is_in_front = heights[high] > flat;
        if (is_behind && is_in_front) {
            const Vec3 crossing =
                lerp(wires.points[low], wires.points[high], heights[low] / (heights[low] - heights[high]));
            for (Points& side : sides) side.push_back(crossing);
        } else if (is_behind && heights[high] >= -flat) {
            sides[0].push_back(wires.points[high]);
        } else if (is_in_front && heights[low] <= flat) {
            sides[1].push_back(wires.points[low]);
        }
    }
    // Where the plane crosses the cell's edges, found on a slightly smaller cell to keep off the surface.
    const Polygons& faces = region.cell.faces;
    for (std::size_t f = 0; f < faces.size(); ++f) {
        const std::size_t first = faces.ends[f] - faces[f].size();
        for (std::size_t i = 0; i < faces[f].size(); ++i) {
            const Vec3 from = inner_corners[first + i];
            const Vec3 to = inner_corners[first + next_index(i, faces[f].size())];
            const double start = plane.height_of(from);
            const double end = plane.height_of(to);
            if (start >= 0 || end <= 0) continue;
            for (std::size_t s = 0; s < 2; ++s) {
                const Vec3 corner =
                    lerp(from, to, std::clamp(((s == 0 ? -2 : 2) * flat - start) / (end - start), 0.0, 1.0));
                if (judge.solid().contains(corner, region.shell)) sides[s].push_back(corner);
            }
        }
    }
    const double behind = judge.bulk_of(rough_hull(sides[0], wires.slack));
    const double in_front = judge.bulk_of(rough_hull(sides[1], wires.slack));
    return {behind + in_front + kUnevenCutCost * std::abs(behind - in_front), sides[0].size() + sides[1].size()};
}

}  // namespace

std::vector<Plane> ranked_planes(Judge& judge, const Region& region) {
    const Wireframe wires = wireframe_of(region);
    const std::vector<Plane> planes = Candidates(judge, region, wires).list();
    const Vec3 centre = mean_point(region.cell.corners);
    Points inner_corners = region.cell.faces.corners;
    for (Vec3& corner : inner_corners) corner = lerp(corner, centre, tolerance::kSeedInset);
    std::vector<std::pair<double, std::size_t>> costs(planes.size());
    std::vector<std::size_t> steps(planes.size());
    parallel_for(planes.size(), [&](std::size_t i) {
        const CutScore score = score_of(judge, region, wires, inner_corners, planes[i]);
        costs[i] = {score.cost, i};
        steps[i] = score.points;
    });
    std::ranges::sort(costs);
    std::vector<Plane> ranked;
    ranked.reserve(planes.size());
    for (const auto& [cost, i] : costs) {
        ranked.push_back(planes[i]);
        judge.spend(steps[i]);
    }
    judge.spend(region.fragments.corners.size());
    return ranked;
}

}  // namespace collide::convex
