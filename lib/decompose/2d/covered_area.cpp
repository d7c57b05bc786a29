#include "decompose/2d/covered_area.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/bounds_tree.hpp"
#include "geometry/clipping.hpp"
#include "polygon/cropping.hpp"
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

// Clips rings about the disc's centre to its power cell.
void clip_to_power_cell(const Pieces& discs, const BoundsTree<2>& tree, std::size_t index, Rings& rings) {
    const Piece disc = discs[index];
    const double radius = disc.radius;
    tree.find(piece_bounds(disc), [&](std::uint32_t i) {
        const Vec2 away = discs[i].vertices[0] - disc.vertices[0];
        const double other = discs[i].radius;
        if (away == Vec2{} && other == radius && i < index) rings.clear();
        const double reach = (length_squared(away) + (radius - other) * (radius + other)) / 2;
        for (Ring& ring : rings) clip_convex(ring, [&](Vec2 at) { return reach - dot(at, away); });
        std::erase_if(rings, [](const Ring& ring) { return ring.empty(); });
        return rings.empty();
    });
}

double area_of_discs_outside(const Pieces& discs, const CroppableRings& flat_sided) {
    const BoundsTree<2> tree(discs.size(), [&](std::size_t i) { return piece_bounds(discs[i]); });
    double area = 0;
    for (std::size_t i = 0; i < discs.size(); ++i) {
        const auto [centre, radius] = discs[i];
        // A square round the disc, with what is covered already as holes in it.
        Rings rings = flat_sided.cropped(piece_bounds(discs[i]));
        for (Ring& ring : rings) {
            std::reverse(ring.begin(), ring.end());
            for (Vec2& point : ring) point -= centre[0];
        }
        rings.push_back({{-radius, -radius}, {radius, -radius}, {radius, radius}, {-radius, radius}});
        clip_to_power_cell(discs, tree, i, rings);
        for (const Ring& ring : rings) area += disc_area_within(radius, ring);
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
    const CroppableRings flat_sided(unite(std::move(areas)));
    return signed_area(flat_sided.rings()) + area_of_discs_outside(discs, flat_sided);
}

}  // namespace collide
