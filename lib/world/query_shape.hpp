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
class QueryShape;

template <>
class QueryShape<2> {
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
class QueryShape<3> {
public:
    using Body = in_3d::Body;
    using PairTester = in_3d::PairTester;
    using Caster = in_3d::Caster;

    Body of_part(const Part& part);
    Body of_point(Vec3 point);

private:
    PolytopeStore store_;
    Cut3 cut_;
    std::optional<in_3d::Composite> composite_;
};

}  // namespace collide
