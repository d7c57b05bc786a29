#include "bake/roles/marker.hpp"

#include <utility>

#include "bake/bake.hpp"

namespace collide {

BakedMarker bake_marker(const Part& part, YAxis scene_y_axis, const BakeOptions& options) {
    const Placement& placement = part.placement;
    const Placement turn = placement.rotation == 0 ? Placement{} : Placement{placement.position, placement.rotation};
    const Placement upright = placement.rotation == 0 ? placement : Placement{.scale = placement.scale};
    Flattened flat;
    flatten(part.geometry, to_transform(upright), flat);
    const BakedShape baked = make_baked_shape(std::move(flat), 1, {});
    const BakedShape turned = placed(baked, to_transform(turn));
    BakedMarker result{compound_part(baked.geometry), {}, geometry_bounds(turned.geometry), {}, turned.warnings};
    result.part.placement = turn;
    if (!options.target.is_engine()) result.report = finished_report(baked);
    result.report.pieces_before = baked.report.pieces_before;

    Bounds2 bounds = geometry_bounds(baked.geometry);
    if (bounds.empty()) bounds.add(upright.position);
    const double scale = options.target.in_metres ? 1 / options.pixels_per_meter : 1;
    const double flip = scene_y_axis == engine_y_axis(options) ? 1 : -1;
    result.marker.centre = scaled(apply(to_transform(turn), bounds.centre()), Vec2{scale, scale * flip});
    result.marker.size = bounds.size() * scale;
    result.marker.rotation = turn.rotation * flip;
    return result;
}

}  // namespace collide
