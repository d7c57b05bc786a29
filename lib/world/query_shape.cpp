#include "world/query_shape.hpp"

namespace collide {

Body QueryShape<2>::of_part(const Part& part) {
    cache_.clear();
    require_expansion_within_limit(cache_.expanded_size(part));
    const Placement& placement = part.placement;
    const Cut& cut = cutter_.cut(part.geometry, to_transform({{}, placement.rotation, placement.scale}));
    const Body body = cut.pieces.size() == 1 && fits_in_body(cut.pieces[0])
                          ? body_of(cut.pieces[0], placement.position)
                          : body_of(composite_.emplace(cut.pieces, cut.outline), placement.position);
    require_coordinate_within_limit(magnitude(world_bounds(body)) - 4.0 * body.noise);
    return body;
}

Body QueryShape<2>::of_point(Vec2 point) const {
    return body_of(Piece{{&zero_, 1}}, point);
}

in_3d::Body QueryShape<3>::of_part(const Part& part) {
    const Part3& part3 = as_3d(part);
    CutCache3 cache;
    require_within_limit_3d(cache.expanded_size(part3));
    store_.clear();
    cut_in_place(part3, cache, store_, cut_);
    const Body model = cut_.pieces.size() == 1 ? Body{.piece = cut_.pieces[0]}
                                               : Body{.composite = &composite_.emplace(std::move(cut_))};
    const Body body = placed_at(model, part3.placement.position);
    require_within_coordinates(body);
    return body;
}

in_3d::Body QueryShape<3>::of_point(Vec3 point) {
    store_.clear();
    return in_3d::placed_at({.piece = store_.segment({}, {})}, point);
}

}  // namespace collide
