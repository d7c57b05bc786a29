#include "world/prober_3d.hpp"

namespace collide {

void Prober<3>::set_shape(const Part& part) {
    const Solid& solid = solid_of(part);
    SolidCache cache;
    require_solids_within_limit(cache.expanded_size(solid));
    store_.clear();
    cut_in_place(solid, cache, store_, cut_);
    const spatial::Body model = cut_.pieces.size() == 1
                                    ? spatial::Body{.piece = cut_.pieces[0]}
                                    : spatial::Body{.composite = &composite_.emplace(std::move(cut_))};
    probe_ = placed_at(model, solid.placement.position);
    require_within_coordinates(probe_);
}

void Prober<3>::set_point(Vec3 point) {
    store_.clear();
    probe_ = spatial::placed_at({.piece = store_.segment({}, {})}, point);
}

std::optional<Contact<3>> Prober<3>::contact(std::uint32_t shape, Vec3 shift, const PairSettings& settings) {
    spatial::Body shifted = probe_;
    shifted.origin += shift;
    shifted.noise += tolerance::rounding(magnitude(shift));
    Contact<3> found;
    return tester_.test(bodies_[shape], shifted, settings, found) ? std::optional(found) : std::nullopt;
}

std::optional<CastHit<3>> Prober<3>::cast(Vec3 by, CastCandidates candidates) {
    caster_.start(probe_, by, tolerance_);
    candidates(caster_.limit(), [&](std::uint32_t shape) { caster_.add(shape, bodies_[shape]); });
    return caster_.finish();
}

}  // namespace collide
