#include "bake/roles/ledges.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "decompose/2d/covered_area.hpp"
#include "decompose/2d/rectangles.hpp"
#include "polygon/unite.hpp"

namespace collide {
namespace {

bool is_upright_rectangle(const Rings& area) {
    if (area.size() != 1 || !is_rectilinear(area)) return false;
    Ring corners = area[0];
    drop_redundant_points(corners);
    return corners.size() == 4;
}

// For each height, a number that it shares with those that differ from it only by rounding.
std::vector<std::size_t> height_ranks(const std::vector<double>& heights, double seam) {
    std::vector<std::size_t> order(heights.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return heights[a] < heights[b]; });
    std::vector<std::size_t> ranks(heights.size());
    std::size_t first = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (heights[order[i]] - heights[order[first]] > seam) first = i;
        ranks[order[i]] = first;
    }
    return ranks;
}

void append_ledge(BakedShape ledge, BakedShape& whole) {
    BakedGeometry& geometry = whole.geometry;
    for (std::size_t i = 0; i < ledge.geometry.pieces.size(); ++i) geometry.pieces.add(ledge.geometry.pieces[i]);
    geometry.curves.insert(geometry.curves.end(), ledge.geometry.curves.begin(), ledge.geometry.curves.end());
    whole.report.pieces_before += ledge.report.pieces_before;
    whole.report.deviation = std::max(whole.report.deviation, ledge.report.deviation);
    whole.warnings.insert(whole.warnings.end(), ledge.warnings.begin(), ledge.warnings.end());
    whole.rejections.insert(whole.rejections.end(), ledge.rejections.begin(), ledge.rejections.end());
    whole.faults.insert(whole.faults.end(), ledge.faults.begin(), ledge.faults.end());
    whole.partition_ms += ledge.partition_ms;
}

}  // namespace

std::vector<Flattened> split_into_ledges(Flattened flat) {
    std::vector<Rings> areas = std::exchange(flat.areas, {});
    std::vector<double> heights;
    double seam = 0;
    for (const Rings& area : areas) {
        const Bounds2 bounds = bounds_of(area[0]);
        heights.insert(heights.end(), {bounds.min.y, bounds.max.y});
        seam = std::max(seam, seam_width(area));
    }
    const std::vector<std::size_t> ranks = height_ranks(heights, seam);

    std::vector<Flattened> ledges;
    ledges.push_back(std::move(flat));
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> rows;
    std::size_t count = 0;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        std::size_t ledge = count;
        if (is_upright_rectangle(areas[i])) {
            ledge = rows.try_emplace({ranks[2 * i], ranks[2 * i + 1]}, count).first->second;
        }
        if (ledge == count) ledges.resize(++count);
        ledges[ledge].areas.push_back(std::move(areas[i]));
    }
    return ledges;
}

BakedShape make_baked_ledges(std::vector<Flattened> ledges, const BakeOptions& options) {
    if (ledges.size() == 1) return make_baked_shape(std::move(ledges[0]), 1, options);
    BakedShape whole;
    const Pieces simple = ledges[0].simple;
    std::vector<Rings> before;
    std::vector<Rings> after;
    for (Flattened& ledge : ledges) {
        before.push_back(unite(ledge.areas));
        BakedShape baked = make_baked_shape(std::move(ledge), 1, options);
        std::vector<Rings> polygons;
        for (std::size_t i = 0; i < baked.geometry.pieces.size(); ++i) {
            const RingView vertices = baked.geometry.pieces[i].vertices;
            if (vertices.size() > 2) polygons.push_back({Ring(vertices.begin(), vertices.end())});
        }
        after.push_back(unite(std::move(polygons)));
        append_ledge(std::move(baked), whole);
    }
    whole.report.area_before = covered_area(unite(std::move(before)), simple);
    whole.report.area = covered_area(unite(std::move(after)), simple);
    return whole;
}

}  // namespace collide
