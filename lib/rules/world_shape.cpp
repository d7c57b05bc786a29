#include "rules/world_shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

#include "decompose/2d/cut.hpp"
#include "decompose/2d/flatten.hpp"
#include "polygon/simplify.hpp"
#include "polygon/unite.hpp"
#include "rules/finding.hpp"
#include "rules/overhang.hpp"
#include "rules/overhang_3d.hpp"

namespace collide {
namespace {

template <class Visit>
void for_each_point(WorldShape& world_shape, const Visit& visit) {
    for (Rings* paths : {&world_shape.outlines, &world_shape.curves}) {
        for (Ring& path : *paths) std::for_each(path.begin(), path.end(), visit);
    }
    for (Round& round : world_shape.rounds) {
        visit(round.from);
        visit(round.to);
    }
}

// Past a million, a double has no ninth decimal to round.
double to_nine_decimals(double value) {
    return std::abs(value) < 1e6 ? std::round(value * 1e9) / 1e9 + 0.0 : value;
}

bool point_before(Vec2 a, Vec2 b) {
    return a < b;
}

bool path_before(const Ring& a, const Ring& b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), point_before);
}

void start_at_least(Ring& ring) {
    std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end(), point_before), ring.end());
}

void order_curve(Ring& curve) {
    if (curve.size() > 2 && curve.front() == curve.back()) {
        curve.pop_back();
        start_at_least(curve);
        curve.push_back(curve.front());
    }
    Ring reversed(curve.rbegin(), curve.rend());
    if (path_before(reversed, curve)) curve = std::move(reversed);
}

void add_simple_piece(const Piece& piece, WorldShape& world_shape) {
    if (piece.radius == 0 && piece.size() == 2) {
        world_shape.curves.emplace_back(piece.vertices.begin(), piece.vertices.end());
    } else {
        world_shape.rounds.push_back({piece.vertices.front(), piece.vertices.back(), piece.radius});
    }
}

}  // namespace

WorldShape world_shape_of(const Part& part) {
    if (std::holds_alternative<Part3Ref>(part.geometry)) return {.meshes = placed_meshes_of(part)};
    require_expansion_within_limit(CutCache().expanded_size(part));
    const Framed view = framed(part);
    Flattened flat;
    flatten(*view.geometry, view.inner, flat);
    WorldShape world_shape{unite(std::move(flat.areas))};
    simplify(world_shape.outlines, seam_width(world_shape.outlines));
    for (Ring& ring : world_shape.outlines) ring = transformed(ring, view.frame);
    Pieces placed;
    for (std::size_t i = 0; i < flat.simple.size(); ++i) placed.add(flat.simple[i], view.frame);
    for (std::size_t i = 0; i < placed.size(); ++i) {
        if (placed[i].size() < 3) {
            add_simple_piece(placed[i], world_shape);
        } else {
            world_shape.outlines =
                unite({world_shape.outlines, {Ring(placed[i].vertices.begin(), placed[i].vertices.end())}});
        }
    }
    for (Polyline& curve : flat.curves) {
        if (curve.closed) curve.points.push_back(curve.points.front());
        for (Vec2& point : curve.points) point = apply(view.frame, point);
        world_shape.curves.push_back(std::move(curve.points));
    }
    return world_shape;
}

WorldShape canonical(WorldShape world_shape) {
    world_shape.meshes = canonical_meshes(std::move(world_shape.meshes), to_nine_decimals);
    for_each_point(world_shape, [](Vec2& point) { point = {to_nine_decimals(point.x), to_nine_decimals(point.y)}; });
    for (Ring& ring : world_shape.outlines) start_at_least(ring);
    for (Ring& curve : world_shape.curves) order_curve(curve);
    for (Round& round : world_shape.rounds) {
        round.radius = to_nine_decimals(round.radius);
        if (round.to < round.from) std::swap(round.from, round.to);
    }
    std::sort(world_shape.outlines.begin(), world_shape.outlines.end(), path_before);
    std::sort(world_shape.curves.begin(), world_shape.curves.end(), path_before);
    std::sort(world_shape.rounds.begin(), world_shape.rounds.end(), [](const Round& a, const Round& b) {
        return std::tie(a.from.x, a.from.y, a.to.x, a.to.y, a.radius) <
               std::tie(b.from.x, b.from.y, b.to.x, b.to.y, b.radius);
    });
    return world_shape;
}

WorldShape moved(WorldShape world_shape, Vec3 by) {
    for (PlacedMesh& placed_mesh : world_shape.meshes) {
        for (Vec3& point : placed_mesh.points) point += by;
    }
    for_each_point(world_shape, [&](Vec2& point) { point += in_plane(by); });
    return world_shape;
}

Bounds3 world_shape_bounds(const WorldShape& world_shape) {
    Bounds2 bounds;
    for (const Ring& ring : world_shape.outlines) bounds.add(bounds_of(ring));
    for (const Ring& curve : world_shape.curves) bounds.add(bounds_of(curve));
    for (const Round& round : world_shape.rounds) bounds.add(grown(bounds_between(round.from, round.to), round.radius));
    Bounds3 all = bounds.empty() ? Bounds3{} : Bounds3{in_space(bounds.min), in_space(bounds.max)};
    for (const PlacedMesh& placed_mesh : world_shape.meshes)
        all.add(grown(bounds_of(placed_mesh.points), placed_mesh.radius));
    return all;
}

double world_shape_extent(const WorldShape& world_shape) {
    if (!world_shape.meshes.empty()) return summed_volume(world_shape.meshes);
    if (world_shape.outlines.empty() && world_shape.rounds.size() == 1) {
        const Round& round = world_shape.rounds[0];
        return round.radius * (std::numbers::pi * round.radius + 2 * distance(round.from, round.to));
    }
    return signed_area(filled_area(world_shape));
}

std::size_t vertex_count(const WorldShape& world_shape) {
    std::size_t count = 0;
    for (const PlacedMesh& placed_mesh : world_shape.meshes)
        count += std::set<Vec3>(placed_mesh.points.begin(), placed_mesh.points.end()).size();
    for (const Ring& ring : world_shape.outlines) count += ring.size();
    for (const Ring& curve : world_shape.curves) count += curve.size() - (curve.front() == curve.back() ? 1 : 0);
    for (const Round& round : world_shape.rounds) count += round.from == round.to ? 1 : 2;
    return count;
}

std::optional<Overhang> overhang_beyond(const WorldShape& inner, std::span<const WorldShape* const> outer,
                                        double allowed) {
    return Cover(outer).overhang_of(inner, allowed);
}

std::optional<Overhang> overhang_beyond(const WorldShape& inner, const WorldShape& outer, double allowed) {
    const WorldShape* const only = &outer;
    return overhang_beyond(inner, {&only, 1}, allowed);
}

}  // namespace collide
