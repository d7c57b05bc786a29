#include "bake/body.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "bake/box2d_rules.hpp"
#include "bake/deviation.hpp"

namespace collide {
namespace {

// Returns the farthest that a point moved.
double round_to_floats(std::span<Vec2> points) {
    double moved = 0;
    for (Vec2& point : points) {
        const Vec2 exact = std::exchange(point, {as_float(point.x), as_float(point.y)});
        moved = std::max(moved, distance(exact, point));
    }
    return moved;
}

// Returns the deviation. A polygon that rounding leaves without area is dropped, and `collapsed` gets its ring.
double round_to_floats(BakedGeometry& geometry, Rings& collapsed) {
    double moved = 0;
    const Pieces exact = std::exchange(geometry.pieces, {});
    for (std::size_t i = 0; i < exact.size(); ++i) {
        Ring ring(exact[i].vertices.begin(), exact[i].vertices.end());
        const double radius = as_float(exact[i].radius);
        moved = std::max(moved, round_to_floats(ring) + std::abs(radius - exact[i].radius));
        if (ring.size() > 2 ? convex_winding(ring) <= 0 : ring.front() == ring.back()) ring = convex_hull(ring);
        if (ring.size() < std::min<std::size_t>(exact[i].size(), 3) && exact[i].radius == 0) {
            collapsed.emplace_back(exact[i].vertices.begin(), exact[i].vertices.end());
        } else {
            geometry.pieces.add({ring, radius});
        }
    }
    for (Polyline& curve : geometry.curves) moved = std::max(moved, round_to_floats(curve.points));
    for (Ring& loop : geometry.loops) moved = std::max(moved, round_to_floats(loop));
    if (collapsed.empty() || geometry.pieces.empty()) return moved;
    // Its neighbours have closed over it, unless it was a spike or an island.
    const DistanceField from_kept(geometry.pieces);
    for (const Ring& ring : collapsed) moved = from_kept.farthest_on_edges(ring, moved);
    return moved;
}

void reject_unsupported(const Target& target, BakedShape& baked) {
    const auto rejects = [&](const Piece& piece) {
        const char* what = target.unsupported(piece);
        if (what != nullptr)
            baked.reject("unsupported-shape", fmt::format("{} has no shape for a {}", target.engine, what), piece);
        return what != nullptr;
    };
    const Pieces pieces = std::exchange(baked.geometry.pieces, {});
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (!rejects(pieces[i])) baked.geometry.pieces.add(pieces[i]);
    }
    std::erase_if(baked.geometry.curves,
                  [&](const Polyline& curve) { return rejects({RingView(curve.points).first(2)}); });
}

}  // namespace

double as_float(double value) {
    // Through memory, since GCC 12 cancels the two conversions when it vectorises them.
    const volatile auto rounded = static_cast<float>(value);
    return rounded;
}

EngineBody make_body(BakedShape& baked, Vec2 position, YAxis scene_y_axis, const BakeOptions& options) {
    const Target& target = options.target;
    reject_unsupported(target, baked);
    const Bounds2 bounds = geometry_bounds(baked.geometry);
    if (bounds.empty()) return {};
    const double scale = target.in_metres ? 1 / options.pixels_per_meter : 1;
    Transform to_engine = to_transform({.scale = {scale, scene_y_axis == engine_y_axis(options) ? scale : -scale}});
    if (!target.float32) return {{}, placed(baked.geometry, to_engine)};

    const bool is_near = contains(grown(bounds, largest(bounds.size()) / 2), position);
    const Vec2 anchor = is_near ? position : bounds.centre();
    const Vec2 origin = apply(to_engine, anchor);
    to_engine.origin = -origin;
    EngineBody body{origin, placed(baked.geometry, to_engine)};
    const bool has_all = body.geometry.size() == baked.geometry.size();
    Rings collapsed;
    const double moved = round_to_floats({&body.origin, 1}) + round_to_floats(body.geometry, collapsed);

    std::optional<Vec2> spoiled;
    if (target.box2d_limits) spoiled = find_box2d_breach(body.geometry, scale * options.pixels_per_meter);
    if (target.box2d_limits ? !has_all || !collapsed.empty() : body.geometry.size() == 0)
        spoiled = collapsed.empty() ? Vec2{} : collapsed[0][0];
    if (!spoiled) {
        baked.report.deviation += moved / scale;
        return body;
    }
    baked.reject("too-fine", "its details are too small for 32-bit numbers at its size and place",
                 anchor + Vec2{spoiled->x / to_engine.x_axis.x, spoiled->y / to_engine.y_axis.y});
    baked.geometry = {};
    baked.report.area = 0;
    return {};
}

}  // namespace collide
