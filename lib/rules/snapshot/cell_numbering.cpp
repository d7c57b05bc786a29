#include "rules/snapshot/cell_numbering.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <variant>

#include "geometry/bounds.hpp"
#include "geometry/tolerance.hpp"

namespace collide {
namespace {

using Cells = std::vector<std::array<std::int64_t, 2>>;

std::optional<Transform> world_to(const Transform& frame) {
    if (!std::isnormal(determinant(frame))) return std::nullopt;
    const double scale = 1 / determinant(frame);
    Transform inverse{Vec2{frame.y_axis.y, -frame.x_axis.y} * scale, Vec2{-frame.y_axis.x, frame.x_axis.x} * scale};
    inverse.origin = -apply_to_direction(inverse, frame.origin);
    return inverse;
}

std::optional<CellNumbering> number_lattice(const CellLattice& lattice, const Transform& placed) {
    const Vec2 to_square = bounds_of(lattice.outline).centre() - (lattice.two_columns + lattice.two_rows) / 2;
    const std::optional<Transform> from_corner = world_to({lattice.two_columns, lattice.two_rows, to_square});
    if (!from_corner) return std::nullopt;
    CellNumbering numbering{{}, transformed(lattice.outline, *from_corner)};
    if (signed_area(numbering.outline) < 0) std::reverse(numbering.outline.begin(), numbering.outline.end());
    for (Vec2& point : numbering.outline) point = lerp(point, Vec2::all(0.5), 4 * tolerance::kCellInset);
    numbering.grids.reserve(lattice.corners.size());
    for (const Vec2 corner : lattice.corners) {
        const std::optional<Transform> grid =
            world_to(placed * Transform{lattice.two_columns, lattice.two_rows, corner + to_square});
        if (!grid) return std::nullopt;
        numbering.grids.push_back(*grid);
    }
    return numbering;
}

bool number_alike(const CellNumbering& a, const CellNumbering& b) {
    const auto same = [](const Transform& p, const Transform& q) {
        return p.x_axis == q.x_axis && p.y_axis == q.y_axis && distance(p.origin, q.origin) <= tolerance::kCellInset;
    };
    return std::equal(a.grids.begin(), a.grids.end(), b.grids.begin(), b.grids.end(), same);
}

std::optional<CellNumbering> number_cells(const Part& part, const Transform& outer) {
    const Transform placed = outer * to_transform(part.placement);
    if (const auto* use = std::get_if<Instance>(&part.geometry)) return number_cells(use->of->part, placed);
    if (const auto* map = std::get_if<Tilemap>(&part.geometry)) {
        const Vec2 size = map->grid->tile_size;
        const std::optional<Transform> grid =
            world_to(placed * Transform{{size.x, 0}, {0, size.y}, -scaled(map->grid->first_cell, size)});
        if (map->grid->is_image || !grid) return std::nullopt;
        return CellNumbering{{*grid}, {}};
    }
    const auto* compound = std::get_if<Compound>(&part.geometry);
    if (compound == nullptr || compound->parts.empty()) return std::nullopt;
    if (compound->lattice) return number_lattice(*compound->lattice, placed);
    // The blocks of a sparse layer agree.
    std::optional<CellNumbering> first = number_cells(compound->parts[0], placed);
    if (!first) return std::nullopt;
    for (std::size_t i = 1; i < compound->parts.size(); ++i) {
        const std::optional<CellNumbering> next = number_cells(compound->parts[i], placed);
        if (!next || !number_alike(*first, *next)) return std::nullopt;
    }
    return first;
}

// Whether some of the segment is inside the convex ring.
bool enters_outline(Vec2 from, Vec2 to, const Ring& outline) {
    double enter = 0;
    double leave = 1;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 side = outline[next_index(i, outline.size())] - outline[i];
        const double at_start = cross(side, from - outline[i]);
        const double at_end = cross(side, to - outline[i]);
        if (at_start < 0 && at_end < 0) return false;
        if (at_start < 0) enter = std::max(enter, at_start / (at_start - at_end));
        if (at_end < 0) leave = std::min(leave, at_start / (at_start - at_end));
    }
    return enter < leave;
}

// With repeats. An empty `outline` is the whole square.
Cells squares_under(const Rings& rings, const Ring& outline) {
    const auto whole = [](double value) { return static_cast<std::int64_t>(std::floor(value)); };
    constexpr double kInset = tolerance::kCellInset;
    Cells cells;
    std::vector<std::pair<std::int64_t, double>> crossings;  // of a row's centre line
    const auto add_edge = [&](Vec2 low, Vec2 high) {
        if (high.y < low.y) std::swap(low, high);
        const auto x_at = [&](double y) { return lerp(low, high, (y - low.y) / (high.y - low.y)).x; };
        for (std::int64_t row = whole(low.y + kInset); row <= whole(high.y - kInset); ++row) {
            const auto top = static_cast<double>(row);
            const double from = low.y < top + kInset ? x_at(top + kInset) : low.x;
            const double to = high.y > top + 1 - kInset ? x_at(top + 1 - kInset) : high.x;
            const std::int64_t last = whole(std::max(from, to) - 2 * kInset);
            for (std::int64_t column = whole(std::min(from, to) + 2 * kInset); column <= last; ++column) {
                const Vec2 corner{static_cast<double>(column), top};
                if (enters_outline(low - corner, high - corner, outline)) cells.push_back({column, row});
            }
            if (low.y <= top + 0.5 && top + 0.5 < high.y) crossings.emplace_back(row, x_at(top + 0.5));
        }
    };
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) add_edge(ring[i], ring[next_index(i, ring.size())]);
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const std::int64_t last = whole(crossings[i + 1].second - 0.5);
        for (std::int64_t column = whole(crossings[i].second + 0.5); column <= last; ++column)
            cells.push_back({column, crossings[i].first});
    }
    return cells;
}

}  // namespace

std::optional<CellNumbering> cell_numbering_of(const Part& part) {
    return number_cells(part, {});
}

Cells cells_under(const Rings& area, const CellNumbering& numbering, std::size_t most) {
    const auto count = static_cast<std::int64_t>(numbering.grids.size());
    const std::int64_t period = count == 1 ? 1 : 2;
    Cells cells;
    for (std::int64_t parity = 0; parity < count; ++parity) {
        Rings rings;
        rings.reserve(area.size());
        double reach = 0;
        double steps = 0;
        for (const Ring& ring : area) {
            rings.push_back(transformed(ring, numbering.grids[static_cast<std::size_t>(parity)]));
            reach = std::max(reach, magnitude(bounds_of(rings.back())));
            steps += perimeter(rings.back());
        }
        const double at_least = std::max(std::abs(signed_area(rings)) * static_cast<double>(count), steps / 4);
        if (tolerance::rounding(reach) >= 1 || at_least > static_cast<double>(most)) return {};
        for (const auto& [column, row] : squares_under(rings, numbering.outline))
            cells.push_back({period * column + parity % 2, period * row + parity / 2});
    }
    std::sort(cells.begin(), cells.end(),
              [](const auto& a, const auto& b) { return std::tie(a[1], a[0]) < std::tie(b[1], b[0]); });
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    if (cells.size() > most) return {};
    return cells;
}

}  // namespace collide
