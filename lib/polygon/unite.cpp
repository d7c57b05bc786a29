#include "polygon/unite.hpp"

#include <algorithm>

#include "geometry/bounds_tree.hpp"
#include "geometry/tolerance.hpp"
#include "polygon/even_odd.hpp"
#include "polygon/overlay.hpp"
#include "polygon/simplify.hpp"
#include "support/diagnostic.hpp"

namespace collide {
namespace {

template <class Areas, class Visit>
void for_each_vertex(Areas& areas, const Visit& visit) {
    for (auto& area : areas) {
        for (auto& ring : area) std::for_each(ring.begin(), ring.end(), visit);
    }
}

std::vector<double> coordinates_along(int axis, std::span<const Rings> areas) {
    std::vector<double> values;
    for_each_vertex(areas, [&](Vec2 point) { values.push_back(point[axis]); });
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

// Moves each coordinate to the lowest of the sorted `values` that is within `reach` of it, if there is one.
void snap_along(int axis, const std::vector<double>& values, double reach, std::span<Rings> areas) {
    for_each_vertex(areas, [&](Vec2& point) {
        const auto near = std::lower_bound(values.begin(), values.end(), point[axis] - reach);
        if (near != values.end() && *near <= point[axis] + reach) point[axis] = *near;
    });
}

void share_touching_vertices(std::vector<Rings>& areas, double reach) {
    std::vector<Vec2> vertices;
    for_each_vertex(areas, [&](Vec2 point) { vertices.push_back(point); });
    std::sort(vertices.begin(), vertices.end(), [](Vec2 a, Vec2 b) { return a < b; });
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    const BoundsTree<2> tree(vertices.size(), [&](std::size_t i) { return Bounds2{vertices[i], vertices[i]}; });

    const auto add_edge = [&](Vec2 from, Vec2 to, Ring& ring) {
        ring.push_back(from);
        const auto first = static_cast<std::ptrdiff_t>(ring.size());
        const Bounds2 around = grown(bounds_between(from, to), 2 * reach);
        tree.find_if(
            [&](const Bounds2& bounds) {
                return intersects(bounds, around) &&
                       !times_inside(moved(grown(bounds, reach), -from), to - from, {0, 1}).empty();
            },
            [&](std::uint32_t i) {
                if (vertices[i] != from && vertices[i] != to) ring.push_back(vertices[i]);
                return false;
            });
        std::sort(ring.begin() + first, ring.end(),
                  [&](Vec2 a, Vec2 b) { return dot(a - from, to - from) < dot(b - from, to - from); });
    };
    for (Rings& area : areas) {
        for (Ring& ring : area) {
            Ring shared;
            for (std::size_t i = 0; i < ring.size(); ++i) add_edge(ring[i], ring[next_index(i, ring.size())], shared);
            ring = std::move(shared);
        }
    }
}

// One sweep suits tiles, which mostly abut, and GEOS takes minutes over a large map. A pile of shapes has too many
// crossings for the sweep, which says so early.
Rings union_of(const std::vector<Rings>& areas) {
    Rings all;
    for (const Rings& area : areas) all.insert(all.end(), area.begin(), area.end());
    PositiveFill filled = fill_positive(std::move(all));
    return filled.noding == Noding::done ? std::move(filled.rings) : overlay_union(areas);
}

Rings without_noise(Rings area, double seam) {
    simplify(area, 2 * seam);
    // Where three edges cross at one point, rounding leaves a speck.
    std::erase_if(area, [&](const Ring& ring) { return std::abs(signed_area(ring)) <= seam * perimeter(ring) / 2; });
    return area;
}

Rings unite_within(std::vector<Rings> areas, double seam) {
    for (const int axis : {0, 1}) {
        std::vector<double> values = coordinates_along(axis, areas);
        values.erase(std::unique(values.begin(), values.end(), [&](double a, double b) { return b - a <= seam; }),
                     values.end());
        snap_along(axis, values, seam, areas);
    }
    share_touching_vertices(areas, seam);
    return without_noise(union_of(areas), seam);
}

// Each edge moved `by` to its right, with sharp corners. Where that turns the ring inside out, the winding says so.
Ring offset_ring(RingView ring, double by) {
    Ring moved;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 arriving = ring[i] - ring[previous_index(i, ring.size())];
        const Vec2 leaving = ring[next_index(i, ring.size())] - ring[i];
        const Vec2 first = right_of(normalized(arriving));
        const Vec2 second = right_of(normalized(leaving));
        const double bluntness = 1 + dot(first, second);
        const double opening = cross(first, second) * by;  // negative where the moved edges run into each other
        const double room = std::min(length(arriving), length(leaving)) / 2;
        if (bluntness >= tolerance::kLeastBluntness && -opening <= room * bluntness) {
            moved.push_back(ring[i] + (first + second) * (by / bluntness));
            continue;
        }
        // A spike is squared off beyond its tip, or shrinking would eat into it.
        const double beyond = opening >= 0 ? std::max(by, 0.0) : 0;
        moved.push_back(ring[i] + first * by + left_of(first) * beyond);
        if (opening < 0) moved.push_back(ring[i]);
        moved.push_back(ring[i] + second * by - left_of(second) * beyond);
    }
    return moved;
}

Rings offset_area(Rings area, double by, double noise) {
    for (Ring& ring : area) ring = offset_ring(ring, by);
    PositiveFill filled = fill_positive(std::move(area));
    if (filled.noding == Noding::too_many_crossings)
        throw Error("limit-exceeded", "--weld is too wide for an outline with this much detail");
    return without_noise(std::move(filled).or_throw(), noise);
}

}  // namespace

double seam_width(const Rings& area) {
    double size = 0;
    for (const Ring& ring : area) size = std::max(size, magnitude(bounds_of(ring)));
    return tolerance::kSeamWidth * tolerance::rounding(size);
}

Rings unite(std::vector<Rings> areas) {
    if (areas.size() < 2) return areas.empty() ? Rings{} : std::move(areas[0]);
    double seam = 0;
    for (const Rings& area : areas) seam = std::max(seam, seam_width(area));
    return unite_within(std::move(areas), seam);
}

Rings subtract(const Rings& area, const Rings& other) {
    Rings both = area;
    for (const Ring& ring : other) both.emplace_back(ring.rbegin(), ring.rend());
    PositiveFill filled = fill_positive(std::move(both));
    return filled.noding == Noding::done ? std::move(filled.rings) : overlay_difference(area, other);
}

void align_areas(Rings& area, Rings& other, double reach) {
    std::vector<Rings> both{std::move(area), std::move(other)};
    std::vector<Vec2> vertices;
    for (const Ring& ring : both[0]) vertices.insert(vertices.end(), ring.begin(), ring.end());
    const BoundsTree<2> tree(vertices.size(), [&](std::size_t i) { return Bounds2{vertices[i], vertices[i]}; });
    for (Ring& ring : both[1]) {
        for (Vec2& point : ring) {
            const Vec2 written = point;
            double least = kInfinity;
            tree.for_each(grown(Bounds2{written, written}, reach), [&](std::uint32_t i) {
                const double apart = length_squared(vertices[i] - written);
                if (apart >= least) return;
                least = apart;
                point = vertices[i];
            });
        }
    }
    share_touching_vertices(both, reach);
    area = std::move(both[0]);
    other = std::move(both[1]);
}

Rings weld(const Rings& area, double width) {
    if (area.empty()) return {};
    const double noise = tolerance::kOffsetNoise * (seam_width(area) + tolerance::rounding(width));
    const double radius = width / 2 + 4 * noise;
    std::vector<Rings> areas{area, offset_area(offset_area(area, radius, noise), -radius, noise)};
    for (const int axis : {0, 1}) snap_along(axis, coordinates_along(axis, {&area, 1}), noise, {&areas[1], 1});
    areas[1] = clean_rings(std::move(areas[1]));
    return unite_within(std::move(areas), noise);
}

}  // namespace collide
