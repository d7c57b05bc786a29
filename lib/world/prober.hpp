// One shape, the probe, tested or moved against the shapes of a world: all that queries and swept checks need from a
// dimension. Keeps its working memory; use one for each thread.
#pragma once

#include <optional>

#include "decompose/cut.hpp"
#include "narrowphase/cast.hpp"
#include "world/bodies.hpp"

namespace collide {

// Calls `visit` with every shape that the probe may meet by the time `limit`, which falls as hits are found.
using CastCandidates = FunctionRef<void(const double& limit, BoxVisitor visit)>;

template <int D>
class Prober;

template <>
class Prober<2> {
public:
    Prober(const Bodies<2>& bodies, double tolerance) : bodies_(bodies), tolerance_(tolerance) {}

    // Each replaces the probe. Throws Error past a limit.
    void set_shape(const Part& part);
    void set_point(Vec2 point);
    void set_member(std::uint32_t shape) { probe_ = bodies_[shape]; }

    // Grown by its rounding error; empty if the probe is.
    Bounds2 bounds() const { return world_bounds(probe_); }

    // With the world's shape as `a`, and the probe, moved by `shift`, as `b`.
    std::optional<Contact<2>> contact(std::uint32_t shape, Vec2 shift, const PairSettings& settings);

    // The first shape that the probe would overlap on its way, the lowest if several tie. A point makes a ray.
    std::optional<CastHit<2>> cast(Vec2 by, CastCandidates candidates);

private:
    const Bodies<2>& bodies_;
    double tolerance_;
    Body probe_;
    Vec2 zero_;
    std::optional<Composite> composite_;
    CutCache cache_;
    Cutter cutter_{cache_};
    PairTester tester_;
    Caster caster_;
};

}  // namespace collide
