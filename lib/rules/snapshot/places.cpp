#include "rules/snapshot/places.hpp"

#include <algorithm>
#include <cstddef>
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

std::vector<ChangedPlace> changed_places(const WorldShape& old, const WorldShape& now,
                                         const std::optional<CellNumbering>& old_cells,
                                         const std::optional<CellNumbering>& new_cells, double tolerance) {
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
    std::size_t room = limits::kChangedCells;
    for (ChangedPlace& place : places) {
        const std::optional<CellNumbering>& numbering = place.added ? new_cells : old_cells;
        if (numbering) place.cells = cells_under(place.rings, *numbering, room);
        room -= place.cells.size();
    }
    return places;
}

}  // namespace collide
