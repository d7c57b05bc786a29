#include "bake/body.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "bake/box2d_rules.hpp"

namespace collide {
namespace {

double as_float(double value) {
    return static_cast<double>(static_cast<float>(value));
}

void round_to_floats(std::span<Vec2> points) {
    for (Vec2& point : points) point = {as_float(point.x), as_float(point.y)};
}

// A polygon that rounding leaves without area is dropped: its neighbours have closed over it.
BakedGeometry in_floats(BakedGeometry geometry) {
    const Pieces exact = std::exchange(geometry.pieces, {});
    for (std::size_t i = 0; i < exact.size(); ++i) {
        Ring ring(exact[i].vertices.begin(), exact[i].vertices.end());
        round_to_floats(ring);
        if (ring.size() > 2 ? convex_winding(ring) <= 0 : ring.front() == ring.back()) ring = convex_hull(ring);
        const bool collapsed = ring.size() < std::min<std::size_t>(exact[i].size(), 3) && exact[i].radius == 0;
        if (!collapsed) geometry.pieces.add({ring, as_float(exact[i].radius)});
    }
    for (Polyline& curve : geometry.curves) round_to_floats(curve.points);
    for (Ring& loop : geometry.loops) round_to_floats(loop);
    return geometry;
}

void reject_unsupported(const Target& target, BakedShape& baked) {
    const auto rejects = [&](const Piece& piece, Vec2 position) {
        const char* what = target.unsupported(piece);
        if (what != nullptr)
            baked.reject("unsupported-shape", fmt::format("{} has no shape for a {}", target.engine, what), position);
        return what != nullptr;
    };
    const Pieces pieces = std::exchange(baked.geometry.pieces, {});
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (!rejects(pieces[i], pieces[i].vertices[0])) baked.geometry.pieces.add(pieces[i]);
    }
    static constexpr Vec2 kSegment[] = {{0, 0}, {1, 0}};
    std::erase_if(baked.geometry.curves, [&](const Polyline& curve) { return rejects({kSegment}, curve.points[0]); });
}

}  // namespace

EngineBody make_body(BakedShape& baked, Vec2 position, YAxis scene_y_axis, const BakeOptions& options) {
    const Target& target = options.target;
    reject_unsupported(target, baked);
    const Bounds2 bounds = geometry_bounds(baked.geometry);
    if (bounds.empty()) return {};
    const double scale = target.in_metres ? 1 / options.pixels_per_meter : 1;
    Transform to_engine = to_transform({.scale = {scale, scene_y_axis == engine_y_axis(options) ? scale : -scale}});
    if (!target.float32) return {{}, placed(baked.geometry, to_engine)};

    const bool is_near = contains(grown(bounds, largest(bounds.size()) / 2), position);
    Vec2 origin = apply(to_engine, is_near ? position : bounds.centre());
    round_to_floats({&origin, 1});
    to_engine.origin = -origin;
    EngineBody body{origin, in_floats(placed(baked.geometry, to_engine))};
    const double to_metres = target.in_metres ? 1 : 1 / options.pixels_per_meter;
    const auto is_kept = [&] {
        return box2d_keeps(to_metres == 1 ? body.geometry
                                          : placed(body.geometry, to_transform({.scale = {to_metres, to_metres}})));
    };
    const bool is_whole =
        target.box2d_limits ? body.geometry.size() == baked.geometry.size() && is_kept() : body.geometry.size() > 0;
    if (is_whole) return body;
    baked.reject("too-fine", "its details are too small for 32-bit numbers at its size and place", bounds.centre());
    baked.geometry = {};
    return {};
}

}  // namespace collide
