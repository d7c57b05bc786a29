#include "render/seen_shape.hpp"

#include <array>
#include <cmath>

#include "render/facets.hpp"
#include "render/scene_picture_3d.hpp"
#include "rules/overhang.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

void add_cropped_ring(const Ring& ring, const Bounds2& window, Contours& out) {
    if (Ring kept = cropped_ring(ring, window); !kept.empty()) out.push_back({std::move(kept)});
}

void add_cropped_line(const Ring& line, const Bounds2& window, Contours& out) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec2 from = line[i - 1];
        const Interval seen = times_inside(moved(window, -from), line[i] - from, {0, 1});
        if (!seen.empty()) out.push_back({{lerp(from, line[i], seen.low), lerp(from, line[i], seen.high)}, 0, false});
    }
}

Ring ring_round(const Contour& contour) {
    return contour.radius > 0 ? rounded_outline(contour.points, contour.radius) : contour.points;
}

void add_cropped(const Contour& contour, const Bounds2& window, Contours& out) {
    if (contains(window, contour_bounds({contour}))) {
        out.push_back(contour);
    } else if (contour.has_area()) {
        add_cropped_ring(ring_round(contour), window, out);
    } else {
        add_cropped_line(contour.points, window, out);
    }
}

}  // namespace

Bounds2 seen_bounds(const Bounds3& bounds, const View3& view) {
    Bounds2 seen;
    for (int corner = 0; corner < 8 && !bounds.empty(); ++corner) {
        const auto end = [&](int axis) { return ((corner >> axis & 1) != 0 ? bounds.max : bounds.min)[axis]; };
        seen.add(view.of({end(0), end(1), end(2)}));
    }
    return seen;
}

Contours Shadows::outline(const WorldShape& shape, const View3& view, const Bounds2& window) {
    Contours contours;
    for (const Contour& shadow : of_meshes(shape, view).contours) add_cropped(shadow, window, contours);
    for (const Ring& ring : shape.outlines) add_cropped_ring(ring, window, contours);
    for (const Round& round : shape.rounds)
        add_cropped({round.from == round.to ? Ring{round.from} : Ring{round.from, round.to}, round.radius}, window,
                    contours);
    for (const Ring& curve : shape.curves) add_cropped_line(curve, window, contours);
    return contours;
}

const Shadows::Shadow& Shadows::of_meshes(const WorldShape& shape, const View3& view) {
    const auto [found, is_new] = known_.try_emplace({&shape, view.caption});
    if (is_new && !shape.meshes.empty()) {
        PolytopeStore store;
        const Cut3 cut = cut_3d(part_of(shape.meshes), store);
        found->second = {united_shadow(cut.pieces, view), cut.pieces.size() <= limits::kPiecesUnitedInPicture};
    }
    return found->second;
}

Rings Shadows::area_of(const WorldShape& shape, const View3& view) {
    if (shape.meshes.empty()) return filled_area(shape);
    const Shadow& shadow = of_meshes(shape, view);
    Rings area;
    for (const Contour& contour : shadow.contours) {
        if (shadow.is_united && contour.has_area()) area.push_back(ring_round(contour));
    }
    return area;
}

Rings Shadows::only_in(const WorldShape* shape, const WorldShape* other, const View3& view) {
    if (shape == nullptr) return {};
    Rings area = area_of(*shape, view);
    if (other != nullptr && !area.empty()) area = area_without(area, area_of(*other, view));
    const double thinnest = tolerance::kHiddenInPicture * largest(world_shape_bounds(*shape).size());
    std::erase_if(area, [&](const Ring& ring) { return std::abs(signed_area(ring)) <= thinnest * perimeter(ring); });
    return area;
}

Rings cropped_rings(const Rings& rings, const Bounds2& window) {
    Rings kept;
    for (const Ring& ring : rings) {
        if (Ring part = cropped_ring(ring, window); !part.empty()) kept.push_back(std::move(part));
    }
    return kept;
}

std::vector<Facet> seen_facets(const WorldShape& world_shape, const View3& view) {
    PolytopeStore store;
    const in_3d::Composite composite(cut_3d(part_of(world_shape.meshes), store));
    const in_3d::Body body{.composite = &composite};
    return facets_of(std::array{&body}, view, Colouring::alike);
}

}  // namespace collide
