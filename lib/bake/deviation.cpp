#include "bake/deviation.hpp"

#include <algorithm>
#include <queue>

#include "decompose/2d/partition.hpp"
#include "geometry/clipping.hpp"
#include "geometry/tolerance.hpp"
#include "polygon/unite.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

// Three pieces settle a peak, and the first tried may not be among them.
constexpr std::size_t kPiecesInBound = 5;

double distance_to_piece(const Piece& piece, Vec2 point) {
    const RingView ring = piece.vertices;
    double nearest = kInfinity;
    bool inside = ring.size() > 2;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 next = ring[next_index(i, ring.size())];
        inside = inside && cross(next - ring[i], point - ring[i]) >= 0;
        nearest = std::min(nearest, length_squared(point - closest_on_segment(ring[i], next, point)));
    }
    return inside ? 0 : std::max(0.0, std::sqrt(nearest) - piece.radius);
}

struct Peak {
    double height = 0;
    Vec3 weights;  // of the corners
};

// The highest point of the least of some linear functions on a triangle, each given by its values at the corners.
Peak peak_of(std::span<const Vec3> functions) {
    Peak peak;
    std::vector<Vec3> region;
    for (const Vec3 function : functions) {
        region = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        for (const Vec3 other : functions) clip_convex(region, [&](Vec3 at) { return dot(other - function, at); });
        for (const Vec3 at : region) {
            if (dot(function, at) >= peak.height) peak = {dot(function, at), at};
        }
    }
    return peak;
}

}  // namespace

DistanceField::DistanceField(Pieces pieces)
    : pieces_(std::move(pieces)),
      tree_(pieces_.size(), [&](std::size_t i) { return piece_bounds(pieces_[i]); }),
      noise_(tolerance::rounding(magnitude(tree_.root().bounds))) {}

DistanceField::Nearest DistanceField::nearest_to(Vec2 point) const {
    Nearest best{0, kInfinity};
    const auto gap = [&](const Bounds2& bounds) { return std::sqrt(distance_squared(bounds, {point, point})); };
    tree_.best(gap, best.distance, [&](std::uint32_t i) {
        if (const double found = distance_to_piece(pieces_[i], point); found < best.distance) best = {i, found};
    });
    return best;
}

void DistanceField::for_each_nearest(Vec2 point, FunctionRef<void(std::uint32_t)> visit) const {
    const double reach = nearest_to(point).distance + noise_;
    tree_.for_each(grown(Bounds2{point, point}, reach), [&](std::uint32_t i) {
        if (distance_to_piece(pieces_[i], point) <= reach) visit(i);
    });
}

// Raises `known` to the farthest of the points that it tries.
double DistanceField::bound_over(const Corners& corners, double& known) const {
    std::vector<Vec3> functions;
    Peak peak{kInfinity, Vec3::all(1.0 / 3)};
    while (functions.size() < kPiecesInBound && peak.height > known) {
        const Vec2 offset = (corners[1] - corners[0]) * peak.weights.y + (corners[2] - corners[0]) * peak.weights.z;
        const Nearest nearest = nearest_to(corners[0] + offset);
        known = std::max(known, nearest.distance);
        Vec3 function;
        for (int i = 0; i < 3; ++i) function[i] = distance_to_piece(pieces_[nearest.piece], corners[i]);
        if (std::find(functions.begin(), functions.end(), function) != functions.end()) break;
        functions.push_back(function);
        peak = peak_of(functions);
    }
    return peak.height;
}

double DistanceField::farthest_over(const std::vector<Corners>& triangles, double known) const {
    using Cell = std::pair<double, Corners>;
    const auto lower = [](const Cell& a, const Cell& b) { return a.first < b.first; };
    std::priority_queue<Cell, std::vector<Cell>, decltype(lower)> cells(lower);
    const auto add = [&](const Corners& corners) {
        if (const double bound = bound_over(corners, known); bound > known) cells.emplace(bound, corners);
    };
    std::for_each(triangles.begin(), triangles.end(), add);
    const std::size_t steps = limits::kDeviationSteps + limits::kDeviationStepsEach * triangles.size();
    for (std::size_t step = 0; step < steps && !cells.empty(); ++step) {
        auto [bound, at] = cells.top();
        if (bound <= known + tolerance::kDeviationSearch * known + noise_) break;
        cells.pop();
        while (distance(at[0], at[1]) < std::max(distance(at[1], at[2]), distance(at[2], at[0]))) {
            std::rotate(at.begin(), at.begin() + 1, at.end());
        }
        const Vec2 middle = lerp(at[0], at[1], 0.5);
        const bool is_edge = at[2] == at[0] || at[2] == at[1];
        add({at[0], middle, is_edge ? middle : at[2]});
        add({middle, at[1], is_edge ? middle : at[2]});
    }
    return cells.empty() ? known : std::max(known, cells.top().first);
}

double DistanceField::farthest_on_edges(RingView ring, double least) const {
    std::vector<Corners> edges;
    for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[next_index(i, ring.size())], ring[i]});
    return farthest_over(edges, least);
}

double DistanceField::farthest_in(const Rings& area, double least) const {
    Pieces cut;
    add_partition(area, {.method = PartitionMethod::triangles}, cut);
    std::vector<Corners> triangles;
    for (std::size_t i = 0; i < cut.size(); ++i)
        triangles.push_back({cut[i].vertices[0], cut[i].vertices[1], cut[i].vertices[2]});
    return farthest_over(triangles, least);
}

Pieces edges_of(const Rings& rings) {
    Pieces edges;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const std::array<Vec2, 2> ends{ring[i], ring[next_index(i, ring.size())]};
            edges.add({ends});
        }
    }
    return edges;
}

double stray_distance(const Rings& area, const Rings& other) {
    const Rings outside = subtract(area, other);
    return outside.empty() ? 0 : DistanceField(edges_of(other)).farthest_in(outside);
}

}  // namespace collide
