// A shape from outside a world, made ready to be tested against it.
#pragma once

#include <optional>

#include "decompose/2d/cut.hpp"
#include "narrowphase/2d/cast.hpp"
#include "narrowphase/3d/cast.hpp"
#include "world/bodies_3d.hpp"

namespace collide {

// Holds what its latest body borrows, and names the dimension's tests. Making a body throws Error past a limit.
template <int D>
class ProbeShape;

template <>
class ProbeShape<2> {
public:
    using Body = collide::Body;
    using PairTester = collide::PairTester;
    using Caster = collide::Caster;

    Body of_part(const Part& part);
    Body of_point(Vec2 point) const;

private:
    Vec2 zero_;
    std::optional<Composite> composite_;
    CutCache cache_;
    Cutter cutter_{cache_};
};

template <>
class ProbeShape<3> {
public:
    using Body = spatial::Body;
    using PairTester = spatial::PairTester;
    using Caster = spatial::Caster;

    Body of_part(const Part& part);
    Body of_point(Vec3 point);

private:
    PolytopeStore store_;
    SolidCut cut_;
    std::optional<spatial::Composite> composite_;
};

}  // namespace collide
