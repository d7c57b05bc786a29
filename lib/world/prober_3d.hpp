// The 3D probe. The members mean what those of Prober<2> do.
#pragma once

#include <optional>

#include "narrowphase/solid/cast.hpp"
#include "world/bodies_3d.hpp"
#include "world/prober.hpp"

namespace collide {

template <>
class Prober<3> {
public:
    Prober(const Bodies<3>& bodies, double tolerance) : bodies_(bodies), tolerance_(tolerance) {}

    void set_shape(const Part& part);
    void set_point(Vec3 point);
    void set_member(std::uint32_t shape) { probe_ = bodies_[shape]; }

    Bounds3 bounds() const { return world_bounds(probe_); }
    std::optional<Contact<3>> contact(std::uint32_t shape, Vec3 shift, const PairSettings& settings);
    std::optional<CastHit<3>> cast(Vec3 by, CastCandidates candidates);

private:
    const Bodies<3>& bodies_;
    double tolerance_;
    spatial::Body probe_;
    PolytopeStore store_;
    SolidCut cut_;
    std::optional<spatial::Composite> composite_;
    spatial::PairTester tester_;
    spatial::Caster caster_;
};

}  // namespace collide
