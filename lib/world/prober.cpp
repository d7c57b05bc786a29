#include "world/prober.hpp"

namespace collide {

void Prober<2>::set_shape(const Part& part) {
    cache_.clear();
    require_expansion_within_limit(cache_.expanded_size(part));
    const Placement& placement = part.placement;
    const Cut& cut = cutter_.cut(part.geometry, to_transform({{}, placement.rotation, placement.scale}));
    if (cut.pieces.size() == 1 && fits_in_body(cut.pieces[0])) {
        probe_ = body_of(cut.pieces[0], placement.position);
    } else {
        probe_ = body_of(composite_.emplace(cut.pieces, cut.outline), placement.position);
    }
    require_coordinate_within_limit(magnitude(bounds()) - 4.0 * probe_.noise);
}

void Prober<2>::set_point(Vec2 point) {
    probe_ = body_of(Piece{{&zero_, 1}}, point);
}

std::optional<Contact<2>> Prober<2>::contact(std::uint32_t shape, Vec2 shift, const PairSettings& settings) {
    Body moved = probe_;
    moved.origin += shift;
    moved.noise += static_cast<float>(tolerance::rounding(magnitude(shift)));
    Contact<2> found;
    return tester_.test(bodies_[shape], moved, settings, found) ? std::optional(found) : std::nullopt;
}

std::optional<CastHit<2>> Prober<2>::cast(Vec2 by, CastCandidates candidates) {
    caster_.start(probe_, by, tolerance_);
    candidates(caster_.limit(), [&](std::uint32_t shape) { caster_.add(shape, bodies_[shape]); });
    return caster_.finish();
}

}  // namespace collide
