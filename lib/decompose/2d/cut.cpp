#include "decompose/2d/cut.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "decompose/2d/tile_blocks.hpp"
#include "geometry/tolerance.hpp"
#include "polygon/even_odd.hpp"
#include "scene/limits.hpp"
#include "support/function_ref.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr const char* kNoArea = "it has no area, so its outline is used";

// The signed area, or zero if it is mere rounding: points written in a line seldom land exactly on one in binary.
double real_area(RingView ring) {
    const Bounds2 bounds = bounds_of(ring);
    const double area = signed_area(ring);
    return std::abs(area) > tolerance::rounding(magnitude(bounds)) * largest(bounds.size()) ? area : 0;
}

}  // namespace

double CutCache::expanded_size(const Part& part) {
    const auto remembered = [&](const void* key, const auto& measure) {
        const std::lock_guard lock(mutex_);
        const auto known = sizes_.find(key);
        return known != sizes_.end() ? known->second : sizes_.emplace(key, measure()).first->second;
    };
    const auto grid_size = [&](const TileGrid& grid) {
        std::vector<double> sizes{0, 0};
        for (const Part& tile : grid.tiles) sizes.push_back(expanded_size(tile));
        double total = 4.0 * static_cast<double>(tile_blocks(grid).size());
        for (const std::uint32_t cell : grid.cells) total += sizes[cell];
        return total;
    };
    constexpr double kEllipseVertices = 100;
    const bool stretched = std::abs(part.placement.scale.x) != std::abs(part.placement.scale.y);
    return std::visit(
        Overloaded{
            [](const Ellipse&) { return kEllipseVertices; },
            [&](const Circle&) { return stretched ? kEllipseVertices : 1; },
            [](const Polyline& line) { return static_cast<double>(line.points.size()); },
            [](const Polygon& polygon) {
                std::size_t total = polygon.points.size();
                for (const Ring& hole : polygon.holes) total += hole.size();
                return static_cast<double>(total);
            },
            [&](const Compound& compound) {
                double total = 1;
                for (const Part& inner : compound.parts) total += expanded_size(inner);
                return total;
            },
            [&](const Tilemap& map) { return remembered(map.grid.get(), [&] { return grid_size(*map.grid); }); },
            [&](const Instance& use) { return remembered(use.of.get(), [&] { return expanded_size(use.of->part); }); },
            [](const auto&) { return 4.0; },
        },
        part.geometry);
}

const Cut& CutCache::cut_once(const Part& part) {
    std::unique_lock lock(mutex_);
    Entry& entry = cuts_[&part];
    lock.unlock();
    const std::lock_guard making(entry.mutex);
    if (entry.cut) return *entry.cut;
    Cut cut = Cutter(*this).cut(part.geometry, to_transform(part.placement));
    for (std::size_t i = 0; i < cut.pieces.size(); ++i)
        require_coordinate_within_limit(magnitude(piece_bounds(cut.pieces[i])));
    entry.cut = std::move(cut);
    return *entry.cut;
}

const Cut& Cutter::cut(const Geometry& geometry, const Transform& transform) {
    result_.pieces.clear();
    result_.outline.clear();
    result_.warnings.clear();
    outlined_pieces_ = 0;
    add_geometry(geometry, transform);
    if (outlined_pieces_ != result_.pieces.size()) result_.outline.clear();
    return result_;
}

std::optional<Cutter::Uncut> Cutter::leave_uncut(const Geometry& geometry, const Transform& transform) {
    // Fewer vertices are most likely convex, and cheap to cut if not.
    constexpr std::size_t kFewestVertices = 9;
    const auto* polygon = std::get_if<Polygon>(&geometry);
    if (polygon == nullptr || !polygon->holes.empty()) return std::nullopt;
    if (polygon->points.size() < kFewestVertices || polygon->points.size() > kShortRing) return std::nullopt;
    ring_.resize(polygon->points.size());
    std::transform(polygon->points.begin(), polygon->points.end(), ring_.begin(),
                   [&](Vec2 point) { return apply(transform, point); });
    const double area = real_area(ring_);
    if (area < 0) std::reverse(ring_.begin(), ring_.end());
    const std::optional<Vec2> centre = star_centre(ring_);
    if (area == 0 || !(centre || is_short_and_simple(ring_))) return std::nullopt;
    const std::size_t pieces = clipper_.count_convex_pieces(ring_, centre);
    return pieces > 1 ? std::optional(Uncut{ring_, pieces}) : std::nullopt;
}

void Cutter::add_geometry(const Geometry& geometry, const Transform& transform) {
    require_coordinate_within_limit(std::max(magnitude(transform.x_axis), magnitude(transform.y_axis)));
    std::visit(Overloaded{
                   [&](const Point&) { add_rounded({}, {}, 0, transform); },
                   [&](const Circle& circle) { add_rounded({}, {}, circle.radius, transform); },
                   [&](const Ellipse& ellipse) {
                       const Vec2 radii = ellipse.radii;
                       if (radii.x == 0 || radii.y == 0) return add_corners(bounds_between(-radii, radii), transform);
                       if (radii.x == radii.y) return add_rounded({}, {}, radii.x, transform);
                       add_rounded({}, {}, 1, transform * Transform{{radii.x, 0}, {0, radii.y}, {}});
                   },
                   [&](const Rect& rect) { add_corners(bounds_between({}, rect.size), transform); },
                   [&](const Box& box) { add_corners(bounds_between(box.size * -0.5, box.size * 0.5), transform); },
                   [&](const Segment& segment) { add_rounded(segment.a, segment.b, 0, transform); },
                   [&](const Capsule& capsule) { add_rounded(capsule.a, capsule.b, capsule.radius, transform); },
                   [&](const Polyline& line) { add_curve(line.points, line.closed, transform); },
                   [&](const Polygon& polygon) { add_polygon(polygon, transform); },
                   [&](const Compound& compound) {
                       for (const Part& part : compound.parts) {
                           add_geometry(part.geometry, transform * to_transform(part.placement));
                       }
                   },
                   [&](const Tilemap& map) { add_tiles(*map.grid, transform); },
                   [&](const Instance& use) { add_cut(cache_.cut_once(use.of->part), transform); },
                   [](const Part3Ref&) { throw Error("mixed-dimensions", "expected a 2D shape, not a 3D one"); },
               },
               geometry);
}

void Cutter::add_corners(const Bounds2& bounds, const Transform& transform) {
    if (bounds.min.x == bounds.max.x || bounds.min.y == bounds.max.y) {
        warn("zero-area", kNoArea, apply(transform, bounds.min));
        return add_rounded(bounds.min, bounds.max, 0, transform);
    }
    const std::array<Vec2, 4> corners{
        {bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}}};
    result_.pieces.add({corners}, transform);
}

void Cutter::add_rounded(Vec2 a, Vec2 b, double radius, const Transform& transform) {
    const std::array<Vec2, 2> ends{a, b};
    result_.pieces.add({{ends.data(), a == b ? 1U : 2U}, radius}, transform);
}

void Cutter::add_curve(RingView points, bool closed, const Transform& transform) {
    if (points.empty()) return;
    const std::size_t before = result_.pieces.size();
    const std::size_t edges = closed && points.size() > 2 ? points.size() : points.size() - 1;
    for (std::size_t i = 0; i < edges; ++i) {
        const Vec2 next = points[next_index(i, points.size())];
        if (points[i] != next) add_rounded(points[i], next, 0, transform);
    }
    if (result_.pieces.size() == before) add_rounded(points[0], points[0], 0, transform);
}

void Cutter::add_polygon(const Polygon& polygon, const Transform& transform) {
    const double area = real_area(polygon.points);
    if (!polygon.holes.empty() || area == 0) return add_tangled(polygon, transform);
    ring_ = polygon.points;
    if (area < 0) std::reverse(ring_.begin(), ring_.end());
    if (convex_winding(ring_) > 0) return result_.pieces.add({ring_}, transform);
    if (!is_short_and_simple(ring_)) return add_tangled(polygon, transform);

    const std::size_t before = result_.pieces.size();
    add_concave(ring_, transform);
    result_.outline.assign(1, transformed(ring_, transform));
    outlined_pieces_ = result_.pieces.size() - before;
}

void Cutter::add_tangled(const Polygon& polygon, const Transform& transform) {
    Rings rings{polygon.points};
    rings.insert(rings.end(), polygon.holes.begin(), polygon.holes.end());
    const Filled filled = fill_even_odd(rings);
    if (std::none_of(filled.faces.begin(), filled.faces.end(),
                     [](const Face& face) { return real_area(face.joined) != 0; })) {
        warn("zero-area", kNoArea, apply(transform, polygon.points.empty() ? Vec2{} : polygon.points[0]));
        for (const Ring& ring : rings) add_curve(ring, true, transform);
        return;
    }
    if (const std::size_t count = filled.crossings.size(); count > 0) {
        const std::string others = count == 1 ? "" : " (the first of " + with_separators(count) + " places)";
        warn("self-crossing", "its outline crosses itself" + others + ", so it is filled even-odd",
             apply(transform, filled.crossings[0]));
    }
    const std::size_t before = result_.pieces.size();
    result_.outline.clear();
    for (const Face& face : filled.faces) {
        add_concave(face.joined, transform);
        for (const Ring& ring : face.rings) result_.outline.push_back(transformed(ring, transform));
    }
    outlined_pieces_ = result_.pieces.size() - before;
}

void Cutter::add_concave(RingView ring, const Transform& transform) {
    if (transform == Transform{}) return clipper_.add_convex_pieces(ring, result_.pieces);
    unplaced_.clear();
    clipper_.add_convex_pieces(ring, unplaced_);
    for (std::size_t i = 0; i < unplaced_.size(); ++i) result_.pieces.add(unplaced_[i], transform);
}

void Cutter::add_tiles(const TileGrid& grid, const Transform& transform) {
    for (const Bounds2& block : tile_blocks(grid)) add_corners(block, transform);
    if (grid.tiles.empty()) return;
    std::vector<const Cut*> cuts(grid.tiles.size());
    for (std::uint32_t row = 0; row < grid.height; ++row) {
        for (std::uint32_t column = 0; column < grid.width; ++column) {
            if (grid.at(column, row) < TileGrid::kFirstShaped) continue;
            const std::uint32_t tile = grid.at(column, row) - TileGrid::kFirstShaped;
            if (cuts[tile] == nullptr) cuts[tile] = &cache_.cut_once(grid.tiles[tile]);
            add_cut(*cuts[tile],
                    transform * Transform{.origin = scaled(Vec2{1.0 * column, 1.0 * row}, grid.tile_size)});
        }
    }
}

void Cutter::add_cut(const Cut& cut, const Transform& transform) {
    const bool alone = result_.pieces.empty();
    for (std::size_t i = 0; i < cut.pieces.size(); ++i) result_.pieces.add(cut.pieces[i], transform);
    for (const Diagnostic& warning : cut.warnings) {
        warn(warning.code, warning.message, apply(transform, {warning.position[0], warning.position[1]}));
    }
    if (!alone) return;
    for (const Ring& ring : cut.outline) result_.outline.push_back(transformed(ring, transform));
    outlined_pieces_ = cut.pieces.size();
}

void Cutter::warn(const std::string& code, const std::string& message, Vec2 position) {
    Diagnostics& warnings = result_.warnings;
    if (std::any_of(warnings.begin(), warnings.end(), [&](const Diagnostic& known) { return known.code == code; }))
        return;
    warnings.push_back({.code = code, .message = message, .position = {position.x, position.y}});
}

void require_expansion_within_limit(double vertices) {
    if (vertices <= static_cast<double>(limits::kExpandedVertices)) return;
    throw Error("limit-exceeded", fmt::format("its instances and tiles come to more than {} vertices",
                                              with_separators(limits::kExpandedVertices)));
}

void require_coordinate_within_limit(double size) {
    if (size <= limits::kCoordinate) return;
    throw Error("limit-exceeded",
                fmt::format("once placed it reaches {:g}; coordinates may be at most {:g}", size, limits::kCoordinate));
}

Cut cut_part(const Part& part) {
    CutCache cache;
    require_expansion_within_limit(cache.expanded_size(part));
    return Cutter(cache).cut(part.geometry, to_transform(part.placement));
}

}  // namespace collide
