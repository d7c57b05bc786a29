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
void for_each_point(Footprint& footprint, const Visit& visit) {
    for (Rings* paths : {&footprint.outlines, &footprint.curves}) {
        for (Ring& path : *paths) std::for_each(path.begin(), path.end(), visit);
    }
    for (Round& round : footprint.rounds) {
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

void add_simple_piece(const Piece& piece, Footprint& footprint) {
    if (piece.radius == 0 && piece.size() == 2) {
        footprint.curves.emplace_back(piece.vertices.begin(), piece.vertices.end());
    } else {
        footprint.rounds.push_back({piece.vertices.front(), piece.vertices.back(), piece.radius});
    }
}

}  // namespace

Footprint footprint_of(const Part& part) {
    if (std::holds_alternative<Spatial>(part.geometry)) return {.solids = lumps_of(part)};
    require_expansion_within_limit(CutCache().expanded_size(part));
    const Framed view = framed(part);
    Flattened flat;
    flatten(*view.geometry, view.inner, flat);
    Footprint footprint{unite(std::move(flat.areas))};
    simplify(footprint.outlines, seam_width(footprint.outlines));
    for (Ring& ring : footprint.outlines) ring = transformed(ring, view.frame);
    Pieces placed;
    for (std::size_t i = 0; i < flat.simple.size(); ++i) placed.add(flat.simple[i], view.frame);
    for (std::size_t i = 0; i < placed.size(); ++i) {
        if (placed[i].size() < 3) {
            add_simple_piece(placed[i], footprint);
        } else {
            footprint.outlines =
                unite({footprint.outlines, {Ring(placed[i].vertices.begin(), placed[i].vertices.end())}});
        }
    }
    for (Polyline& curve : flat.curves) {
        if (curve.closed) curve.points.push_back(curve.points.front());
        for (Vec2& point : curve.points) point = apply(view.frame, point);
        footprint.curves.push_back(std::move(curve.points));
    }
    return footprint;
}

Footprint canonical(Footprint footprint) {
    footprint.solids = canonical_lumps(std::move(footprint.solids), to_nine_decimals);
    for_each_point(footprint, [](Vec2& point) { point = {to_nine_decimals(point.x), to_nine_decimals(point.y)}; });
    for (Ring& ring : footprint.outlines) start_at_least(ring);
    for (Ring& curve : footprint.curves) order_curve(curve);
    for (Round& round : footprint.rounds) {
        round.radius = to_nine_decimals(round.radius);
        if (round.to < round.from) std::swap(round.from, round.to);
    }
    std::sort(footprint.outlines.begin(), footprint.outlines.end(), path_before);
    std::sort(footprint.curves.begin(), footprint.curves.end(), path_before);
    std::sort(footprint.rounds.begin(), footprint.rounds.end(), [](const Round& a, const Round& b) {
        return std::tie(a.from.x, a.from.y, a.to.x, a.to.y, a.radius) <
               std::tie(b.from.x, b.from.y, b.to.x, b.to.y, b.radius);
    });
    return footprint;
}

Footprint moved(Footprint footprint, Vec3 by) {
    for (Lump& lump : footprint.solids) {
        for (Vec3& point : lump.points) point += by;
    }
    for_each_point(footprint, [&](Vec2& point) { point += in_plane(by); });
    return footprint;
}

Bounds3 footprint_bounds(const Footprint& footprint) {
    Bounds2 bounds;
    for (const Ring& ring : footprint.outlines) bounds.add(bounds_of(ring));
    for (const Ring& curve : footprint.curves) bounds.add(bounds_of(curve));
    for (const Round& round : footprint.rounds) bounds.add(grown(bounds_between(round.from, round.to), round.radius));
    Bounds3 all = bounds.empty() ? Bounds3{} : Bounds3{in_space(bounds.min), in_space(bounds.max)};
    for (const Lump& lump : footprint.solids) all.add(grown(bounds_of(lump.points), lump.radius));
    return all;
}

double footprint_extent(const Footprint& footprint) {
    if (!footprint.solids.empty()) return summed_volume(footprint.solids);
    if (footprint.outlines.empty() && footprint.rounds.size() == 1) {
        const Round& round = footprint.rounds[0];
        return round.radius * (std::numbers::pi * round.radius + 2 * distance(round.from, round.to));
    }
    return signed_area(filled_area(footprint));
}

std::size_t vertex_count(const Footprint& footprint) {
    std::size_t count = 0;
    for (const Lump& lump : footprint.solids) count += std::set<Vec3>(lump.points.begin(), lump.points.end()).size();
    for (const Ring& ring : footprint.outlines) count += ring.size();
    for (const Ring& curve : footprint.curves) count += curve.size() - (curve.front() == curve.back() ? 1 : 0);
    for (const Round& round : footprint.rounds) count += round.from == round.to ? 1 : 2;
    return count;
}

std::optional<Reach> reach_beyond(const Footprint& inner, std::span<const Footprint* const> outer, double allowed) {
    return Cover(outer).reach_of(inner, allowed);
}

std::optional<Reach> reach_beyond(const Footprint& inner, const Footprint& outer, double allowed) {
    const Footprint* const only = &outer;
    return reach_beyond(inner, {&only, 1}, allowed);
}

}  // namespace collide
