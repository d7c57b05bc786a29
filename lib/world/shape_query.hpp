// One query shape, tested or moved against the shapes of a world: all that queries and swept checks need. Keeps
// its working memory; use one for each thread.
#pragma once

#include <optional>

#include "world/query_shape.hpp"

namespace collide {

// Calls `visit` with every shape that the query shape may meet by the time `limit`, which falls as hits are found.
using CastCandidates = FunctionRef<void(const double& limit, BoxVisitor visit)>;

template <int D>
class ShapeQuery {
public:
    ShapeQuery(const Bodies<D>& bodies, double tolerance) : bodies_(bodies), tolerance_(tolerance) {}

    // Each replaces the query shape. Throws Error past a limit.
    void set_shape(const Part& part) { body_ = shape_.of_part(part); }
    void set_point(Vec<D> point) { body_ = shape_.of_point(point); }
    void set_member(std::uint32_t shape) { body_ = bodies_[shape]; }

    // Grown by its rounding error; empty if the query shape is.
    Bounds<D> bounds() const { return world_bounds(body_); }

    // With the world's shape as `a`, and the query shape, moved by `shift`, as `b`.
    std::optional<Contact<D>> contact(std::uint32_t shape, Vec<D> shift, const PairSettings& settings) {
        auto shifted = body_;
        shifted.origin += shift;
        shifted.noise += static_cast<decltype(shifted.noise)>(tolerance::rounding(magnitude(shift)));
        Contact<D> found;
        return tester_.test(bodies_[shape], shifted, settings, found) ? std::optional(found) : std::nullopt;
    }

    // The first shape that the query shape would overlap on its way, the lowest if several tie. A point makes a ray.
    std::optional<CastHit<D>> cast(Vec<D> by, CastCandidates candidates) {
        caster_.start(body_, by, tolerance_);
        candidates(caster_.limit(), [&](std::uint32_t shape) { caster_.add(shape, bodies_[shape]); });
        return caster_.finish();
    }

private:
    const Bodies<D>& bodies_;
    double tolerance_;
    QueryShape<D> shape_;
    typename QueryShape<D>::Body body_;
    typename QueryShape<D>::PairTester tester_;
    typename QueryShape<D>::Caster caster_;
};

}  // namespace collide
