#include "decompose/2d/flatten.hpp"

#include <algorithm>

#include "decompose/2d/cut.hpp"
#include "decompose/2d/rectangles.hpp"
#include "decompose/2d/tile_outline.hpp"
#include "polygon/even_odd.hpp"
#include "polygon/simplify.hpp"
#include "polygon/unite.hpp"
#include "support/function_ref.hpp"

namespace collide {
namespace {

// Rounding can make edges cross that only came close.
Rings placed_area(Rings area, const Transform& transform) {
    if (transform == Transform{}) return area;
    for (Ring& ring : area) ring = transformed(ring, transform);
    const bool intact = area.size() == 1 && is_short_and_simple(area[0]) && signed_area(area[0]) > 0;
    return intact || is_rectilinear(area) ? area : clean_rings(std::move(area));
}

// Cleaning drops a simple ring's flat vertices, but they are useful ends for cuts.
void restore_flat_vertices(const Polygon& polygon, Rings& outline) {
    if (!polygon.holes.empty() || outline.size() != 1 || outline[0].size() == polygon.points.size()) return;
    Ring written = polygon.points;
    written.erase(std::unique(written.begin(), written.end()), written.end());
    if (written.back() == written.front()) written.pop_back();
    if (signed_area(written) < 0) std::reverse(written.begin(), written.end());
    Ring corners = written;
    drop_redundant_points(corners);
    std::rotate(corners.begin(), std::find(corners.begin(), corners.end(), outline[0][0]), corners.end());
    if (corners == outline[0]) outline[0] = std::move(written);
}

bool fills_cell(const Flattened& tile, Vec2 size) {
    if (tile.areas.size() != 1 || !tile.simple.empty() || !tile.curves.empty()) return false;
    const Rings& area = tile.areas[0];
    return area.size() == 1 && area[0].size() == 4 && is_rectilinear(area) && bounds_of(area[0]) == Bounds2{{}, size};
}

class Flattener {
public:
    Flattener(Flattened& out, FullTiles full_tiles) : out_(out), full_tiles_(full_tiles) {}

    void add(const Geometry& geometry, const Transform& transform) {
        const auto add_part = [&](const Part& part) { add(part.geometry, transform * to_transform(part.placement)); };
        std::visit(Overloaded{
                       [&](const Compound& compound) {
                           for (const Part& part : compound.parts) add_part(part);
                       },
                       [&](const Instance& use) { add_part(use.of->part); },
                       [&](const Tilemap& map) { add_tiles(*map.grid, transform); },
                       [&](const Polyline& line) {
                           ++out_.parts;
                           add_curve(line, transform);
                       },
                       [&](const Polygon& polygon) {
                           const Cut& cut = cutter_.cut(geometry, {});
                           Rings outline = cut.outline;
                           restore_flat_vertices(polygon, outline);
                           add_cut(cut, std::move(outline), transform);
                       },
                       [&](const auto&) { add_cut(cutter_.cut(geometry, transform), {}, {}); },
                   },
                   geometry);
    }

private:
    void add_area(Rings area, const Transform& transform) {
        area = placed_area(std::move(area), transform);
        if (!area.empty()) out_.areas.push_back(std::move(area));
    }

    // An uneven scale makes a polygon of a round piece.
    void add_piece(const Piece& piece, const Transform& transform) {
        placed_.clear();
        placed_.add(piece, transform);
        const RingView vertices = placed_[0].vertices;
        if (vertices.size() < 3) return out_.simple.add(placed_[0]);
        out_.areas.push_back({Ring(vertices.begin(), vertices.end())});
    }

    void add_cut(const Cut& cut, Rings outline, const Transform& transform) {
        ++out_.parts;
        add_warnings(cut.warnings, transform);
        if (!outline.empty()) return add_area(std::move(outline), transform);
        for (std::size_t i = 0; i < cut.pieces.size(); ++i) add_piece(cut.pieces[i], transform);
    }

    void add_curve(Polyline curve, const Transform& transform) {
        std::vector<Vec2>& points = curve.points;
        for (Vec2& point : points) point = apply(transform, point);
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() > 3 && points.back() == points.front()) {
            points.pop_back();
            curve.closed = true;
        }
        if (points.size() == 3 && points.back() == points.front()) points.pop_back();
        curve.closed = curve.closed && points.size() > 2;
        if (points.size() == 1) out_.simple.add({points});
        if (points.size() > 1) out_.curves.push_back(std::move(curve));
    }

    void add_warnings(const Diagnostics& warnings, const Transform& transform) {
        for (Diagnostic warning : warnings) {
            const auto same = [&](const Diagnostic& known) { return known.code == warning.code; };
            if (std::any_of(out_.warnings.begin(), out_.warnings.end(), same)) continue;
            const Vec2 position = apply(transform, {warning.position[0], warning.position[1]});
            warning.position = {position.x, position.y};
            out_.warnings.push_back(std::move(warning));
        }
    }

    void add_tile(const Flattened& tile, const Transform& transform) {
        for (const Rings& area : tile.areas) add_area(area, transform);
        for (std::size_t i = 0; i < tile.simple.size(); ++i) add_piece(tile.simple[i], transform);
        for (const Polyline& curve : tile.curves) add_curve(curve, transform);
        add_warnings(tile.warnings, transform);
    }

    void add_runs(const TileGrid& grid, const std::vector<bool>& filled, const Transform& transform) {
        const bool across =
            std::abs(transform.x_axis.x * transform.y_axis.y) >= std::abs(transform.x_axis.y * transform.y_axis.x);
        const std::uint32_t length = across ? grid.width : grid.height;
        const auto corner = [&](double along, double line) {
            return scaled(across ? Vec2{along, line} : Vec2{line, along}, grid.tile_size);
        };
        for (std::uint32_t line = 0; line < (across ? grid.height : grid.width); ++line) {
            for (std::uint32_t start = 0, end = 0; start < length; start = ++end) {
                while (end < length && filled[across ? grid.at(end, line) : grid.at(line, end)]) ++end;
                if (end == start) continue;
                const Vec2 low = corner(start, line);
                const Vec2 high = corner(end, line + 1);
                add_area({{low, {high.x, low.y}, high, {low.x, high.y}}}, transform);
            }
        }
    }

    void add_tiles(const TileGrid& grid, const Transform& transform) {
        std::vector<bool> used(TileGrid::kFirstShaped + grid.tiles.size());
        for (const std::uint32_t value : grid.cells) used[value] = true;
        std::vector<Flattened> tiles(used.size());
        std::vector<bool> filled(used.size());
        filled[TileGrid::kFull] = true;
        for (std::size_t value = TileGrid::kFirstShaped; value < used.size(); ++value) {
            if (!used[value]) continue;
            const Part& tile = grid.tiles[value - TileGrid::kFirstShaped];
            flatten(tile.geometry, to_transform(tile.placement), tiles[value], full_tiles_);
            filled[value] = fills_cell(tiles[value], grid.tile_size);
        }
        if (full_tiles_ == FullTiles::in_rows && !grid.is_image) {
            add_runs(grid, filled, transform);
        } else {
            add_area(tile_outline(grid, filled), transform);
        }
        for (std::uint32_t row = 0; row < grid.height; ++row) {
            for (std::uint32_t column = 0; column < grid.width; ++column) {
                const std::uint32_t value = grid.at(column, row);
                out_.parts += filled[value] ? 1 : tiles[value].parts;
                if (value == TileGrid::kEmpty || filled[value]) continue;
                const Vec2 corner = scaled(Vec2{1.0 * column, 1.0 * row}, grid.tile_size);
                add_tile(tiles[value], transform * Transform{.origin = corner});
            }
        }
    }

    Flattened& out_;
    FullTiles full_tiles_;
    CutCache cache_;
    Cutter cutter_{cache_};
    Pieces placed_;
};

}  // namespace

void flatten(const Geometry& geometry, const Transform& transform, Flattened& out, FullTiles tiles) {
    Flattener(out, tiles).add(geometry, transform);
}

Framed framed(const Part& part) {
    Transform frame;
    for (const Part* at = &part;;) {
        const Placement& placement = at->placement;
        if (std::abs(placement.scale.x) != std::abs(placement.scale.y) || placement.scale.x == 0) {
            return {&at->geometry, to_transform({.scale = placement.scale}),
                    frame * to_transform({placement.position, placement.rotation})};
        }
        frame = frame * to_transform(placement);
        const auto* compound = std::get_if<Compound>(&at->geometry);
        if (const auto* use = std::get_if<Instance>(&at->geometry)) {
            at = &use->of->part;
        } else if (compound != nullptr && compound->parts.size() == 1) {
            at = &compound->parts.front();
        } else {
            return {&at->geometry, {}, frame};
        }
    }
}

Rings area_outline(const Part& part, RoundParts round_parts) {
    require_expansion_within_limit(CutCache().expanded_size(part));
    const Framed view = framed(part);
    Flattened flat;
    flatten(*view.geometry, view.inner, flat);
    for (std::size_t i = 0; round_parts == RoundParts::as_polygons && i < flat.simple.size(); ++i) {
        const Piece piece = flat.simple[i];
        if (piece.radius > 0) flat.areas.push_back({rounded_outline(piece.vertices, piece.radius)});
    }
    Rings outline = unite(std::move(flat.areas));
    simplify(outline, seam_width(outline));
    for (Ring& ring : outline) ring = transformed(ring, view.frame);
    return outline;
}

}  // namespace collide
