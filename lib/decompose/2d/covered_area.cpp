#include "decompose/2d/covered_area.hpp"

#include <cmath>

#include "decompose/2d/partition.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/clipping.hpp"
#include "polygon/unite.hpp"

namespace collide {
namespace {

// Of a disc about the origin: each edge adds a triangle where it is inside, and sectors where it is not.
double disc_area_within(double radius, RingView ring) {
    const auto sector = [&](Vec2 a, Vec2 b) { return radius * radius * std::atan2(cross(a, b), dot(a, b)); };
    double twice = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 from = ring[i];
        const Vec2 to = ring[next_index(i, ring.size())];
        const double span = length_squared(to - from);
        if (span == 0) continue;
        const double foot = -dot(from, to - from) / span;
        const double half = std::sqrt(std::max(0.0, radius * radius - length_squared(lerp(from, to, foot))) / span);
        const Vec2 enters = lerp(from, to, std::clamp(foot - half, 0.0, 1.0));
        const Vec2 leaves = lerp(from, to, std::clamp(foot + half, 0.0, 1.0));
        twice += cross(enters, leaves);
        if (foot - half > 0) twice += sector(from, enters);
        if (foot + half < 1) twice += sector(leaves, to);
    }
    return twice / 2;
}

// About the disc's centre.
Ring power_cell(const Pieces& discs, const BoundsTree<2>& tree, std::size_t index) {
    const Piece disc = discs[index];
    const double radius = disc.radius;
    Ring cell{{-radius, -radius}, {radius, -radius}, {radius, radius}, {-radius, radius}};
    tree.find(piece_bounds(disc), [&](std::uint32_t i) {
        const Vec2 away = discs[i].vertices[0] - disc.vertices[0];
        const double other = discs[i].radius;
        if (away == Vec2{} && other == radius && i < index) cell.clear();
        const double reach = (length_squared(away) + (radius - other) * (radius + other)) / 2;
        clip_convex(cell, [&](Vec2 at) { return reach - dot(at, away); });
        return cell.empty();
    });
    return cell;
}

double area_of_discs_outside(const Pieces& discs, const Pieces& polygons) {
    const BoundsTree<2> disc_tree(discs.size(), [&](std::size_t i) { return piece_bounds(discs[i]); });
    const BoundsTree<2> polygon_tree(polygons.size(), [&](std::size_t i) { return piece_bounds(polygons[i]); });
    double area = 0;
    for (std::size_t i = 0; i < discs.size(); ++i) {
        const Piece disc = discs[i];
        const Ring cell = power_cell(discs, disc_tree, i);
        if (cell.empty()) continue;
        area += disc_area_within(disc.radius, cell);
        polygon_tree.for_each(piece_bounds(disc), [&](std::uint32_t polygon) {
            const RingView at = polygons[polygon].vertices;
            Ring shared = cell;
            for (std::size_t k = 0; k < at.size(); ++k) {
                const Vec2 edge = at[next_index(k, at.size())] - at[k];
                clip_convex(shared, [&](Vec2 point) { return cross(edge, point - (at[k] - disc.vertices[0])); });
            }
            area -= disc_area_within(disc.radius, shared);
        });
    }
    return area;
}

}  // namespace

double covered_area(const Rings& area, const Pieces& simple) {
    if (simple.empty()) return signed_area(area);
    if (area.empty() && simple.size() == 1) return piece_area(simple[0]);
    std::vector<Rings> areas{area};
    Pieces discs;
    for (std::size_t i = 0; i < simple.size(); ++i) {
        const auto [ends, radius] = simple[i];
        if (radius == 0) continue;
        for (const Vec2& end : ends) discs.add({{&end, 1}, radius});
        const Vec2 side = left_of(normalized(ends.back() - ends[0])) * radius;
        const Ring box{ends[0] - side, ends.back() - side, ends.back() + side, ends[0] + side};
        if (convex_winding(box) > 0) areas.push_back({box});
    }
    if (discs.empty()) return signed_area(area);
    const Rings flat_sided = unite(std::move(areas));
    Pieces polygons;
    add_partition(flat_sided, {.method = PartitionMethod::fast}, polygons);
    return signed_area(flat_sided) + area_of_discs_outside(discs, polygons);
}

}  // namespace collide
