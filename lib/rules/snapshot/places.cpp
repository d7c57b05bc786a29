#include "rules/snapshot/places.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
#include <tuple>
#include <utility>

#include "geometry/tolerance.hpp"
#include "polygon/even_odd.hpp"
#include "polygon/overlay.hpp"
#include "polygon/unite.hpp"
#include "rules/overhang.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

using Cells = std::vector<std::array<std::int64_t, 2>>;

// From columns and rows to the world. The blocks of a sparse layer agree on it, so the first speaks for all.
std::optional<Transform> cell_frame(const Part& part, const Transform& outer) {
    const Transform placed = outer * to_transform(part.placement);
    if (const auto* use = std::get_if<Instance>(&part.geometry)) return cell_frame(use->of->part, placed);
    if (const auto* map = std::get_if<Tilemap>(&part.geometry)) {
        const TileGrid& grid = *map->grid;
        if (grid.is_image) return std::nullopt;
        return placed *
               Transform{{grid.tile_size.x, 0}, {0, grid.tile_size.y}, -scaled(grid.first_cell, grid.tile_size)};
    }
    const auto* compound = std::get_if<Compound>(&part.geometry);
    if (compound == nullptr || compound->parts.empty()) return std::nullopt;
    const std::optional<Transform> first = cell_frame(compound->parts[0], placed);
    if (!first) return std::nullopt;
    const double slack = tolerance::kCellInset * length(first->x_axis);
    for (std::size_t i = 1; i < compound->parts.size(); ++i) {
        const std::optional<Transform> next = cell_frame(compound->parts[i], placed);
        if (!next || next->x_axis != first->x_axis || next->y_axis != first->y_axis ||
            distance(next->origin, first->origin) > slack) {
            return std::nullopt;
        }
    }
    return first;
}

// Those that an edge passes through, and those whose centre is inside. The rings are in columns and rows.
Cells cells_under(const Rings& rings) {
    const auto whole = [](double value) { return static_cast<std::int64_t>(std::floor(value)); };
    constexpr double kInset = tolerance::kCellInset;
    Cells cells;
    std::vector<std::pair<std::int64_t, double>> crossings;  // of a row's centre line
    const auto add_run = [&](std::int64_t row, std::int64_t first, std::int64_t last) {
        for (std::int64_t column = first; column <= last; ++column) cells.push_back({column, row});
    };
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            Vec2 low = ring[i];
            Vec2 high = ring[next_index(i, ring.size())];
            if (high.y < low.y) std::swap(low, high);
            const auto x_at = [&](double y) { return lerp(low, high, (y - low.y) / (high.y - low.y)).x; };
            for (std::int64_t row = whole(low.y + kInset); row <= whole(high.y - kInset); ++row) {
                const auto top = static_cast<double>(row);
                const double from = low.y < top + kInset ? x_at(top + kInset) : low.x;
                const double to = high.y > top + 1 - kInset ? x_at(top + 1 - kInset) : high.x;
                add_run(row, whole(std::min(from, to) + 2 * kInset), whole(std::max(from, to) - 2 * kInset));
                if (low.y <= top + 0.5 && top + 0.5 < high.y) crossings.emplace_back(row, x_at(top + 0.5));
            }
        }
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
        add_run(crossings[i].first, whole(crossings[i].second + 0.5), whole(crossings[i + 1].second - 0.5));
    std::sort(cells.begin(), cells.end(),
              [](const auto& a, const auto& b) { return std::tie(a[1], a[0]) < std::tie(b[1], b[0]); });
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

void add_cells(std::vector<ChangedPlace>& places, const Transform& to_cells) {
    constexpr auto kMost = static_cast<double>(limits::kChangedCells);
    double room = kMost;
    for (ChangedPlace& place : places) {
        Rings rings;
        double reach = 0;
        double steps = 0;
        for (const Ring& ring : place.rings) {
            rings.push_back(transformed(ring, to_cells));
            reach = std::max(reach, magnitude(bounds_of(rings.back())));
            steps += perimeter(rings.back());
        }
        const bool can_number = tolerance::rounding(reach) < 1;
        if (!can_number || std::max(signed_area(rings), steps / 4) > room) continue;
        place.cells = cells_under(rings);
        room -= static_cast<double>(place.cells.size());
    }
}

// Leaves out the rings that both have. The rest still wind round what differs, and only that.
void drop_shared_rings(Rings& a, Rings& b) {
    const auto before = [](const Ring& p, const Ring& q) {
        return std::lexicographical_compare(p.begin(), p.end(), q.begin(), q.end(), std::less<>());
    };
    std::sort(a.begin(), a.end(), before);
    std::sort(b.begin(), b.end(), before);
    Rings only_a;
    Rings only_b;
    std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(only_a), before);
    std::set_difference(b.begin(), b.end(), a.begin(), a.end(), std::back_inserter(only_b), before);
    a = std::move(only_a);
    b = std::move(only_b);
}

// Tells the areas that reach past the tolerance from those that only line a boundary.
class Reach {
public:
    Reach(const Rings& boundary, double tolerance) : boundary_(boundary), tolerance_(tolerance) {}

    // `area` lies outside the boundary.
    bool passes_tolerance(const Rings& area, const Bounds2& bounds) {
        double around = 0;
        for (const Ring& ring : area) around += perimeter(ring);
        if (signed_area(area) > 2 * tolerance_ * around) return true;
        if (!edges_) {
            std::vector<Edge> edges;
            add_edges(boundary_, edges);
            edges_.emplace(std::move(edges));
        }
        WorldShape near;
        edges_->tree().for_each(grown(bounds, tolerance_), [&](std::uint32_t i) {
            near.curves.push_back({edges_->edges()[i].from, edges_->edges()[i].to});
        });
        return near.curves.empty() || overhang_beyond({area}, near, tolerance_);
    }

private:
    const Rings& boundary_;
    double tolerance_;
    std::optional<EdgeTree> edges_;
};

void add_places(Rings difference, Reach reach, bool added, std::vector<ChangedPlace>& places) {
    for (Face& face : fill_even_odd(std::move(difference)).faces) {
        const Bounds2 bounds = bounds_of(face.rings[0]);
        if (!reach.passes_tolerance(face.rings, bounds)) continue;
        const double area = signed_area(face.rings);
        places.push_back({added, bounds, area, std::move(face.rings), {}});
    }
}

}  // namespace

std::optional<Transform> to_cells_of(const Part& part) {
    const std::optional<Transform> frame = cell_frame(part, {});
    if (!frame || !std::isnormal(determinant(*frame))) return std::nullopt;
    const double scale = 1 / determinant(*frame);
    Transform inverse{Vec2{frame->y_axis.y, -frame->x_axis.y} * scale, Vec2{-frame->y_axis.x, frame->x_axis.x} * scale};
    inverse.origin = -apply_to_direction(inverse, frame->origin);
    return inverse;
}

std::vector<ChangedPlace> changed_places(const WorldShape& old, const WorldShape& now,
                                         const std::optional<Transform>& to_cells, double tolerance) {
    const Rings was = filled_area(old);
    const Rings is = filled_area(now);
    Rings lost = was;
    Rings gained = is;
    drop_shared_rings(lost, gained);
    const double rounding = std::max(seam_width(lost), seam_width(gained)) + tolerance::kStoredRounding;
    align_areas(gained, lost, std::max(rounding, std::min(tolerance, tolerance::kDefaultSnapshot) / 2));
    std::vector<ChangedPlace> places;
    const auto outside = [](const Rings& area, const Rings& other, const Rings& whole, const Rings& whole_other) {
        Rings both = area;
        for (const Ring& ring : other) both.emplace_back(ring.rbegin(), ring.rend());
        PositiveFill filled = fill_positive(std::move(both));
        return filled.noding == Noding::done ? std::move(filled.rings) : overlay_difference(whole, whole_other);
    };
    add_places(outside(gained, lost, is, was), {was, tolerance}, true, places);
    add_places(outside(lost, gained, was, is), {is, tolerance}, false, places);
    std::stable_sort(places.begin(), places.end(), [](const ChangedPlace& a, const ChangedPlace& b) {
        return std::tie(b.added, a.bounds.min.y, a.bounds.min.x) < std::tie(a.added, b.bounds.min.y, b.bounds.min.x);
    });
    if (to_cells) add_cells(places, *to_cells);
    return places;
}

}  // namespace collide
