// The part of a world that depends on its dimension: prepared shapes, and the tests between them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "broadphase/index.hpp"
#include "narrowphase/2d/body.hpp"
#include "narrowphase/contact.hpp"
#include "scene/scene.hpp"
#include "support/memory.hpp"

namespace collide {

template <int D>
class Bodies;

template <>
class Bodies<2> {
public:
    // Cuts and places every shape, appending to `warnings`. Throws Error past a limit.
    Bodies(const Scene& scene, Diagnostics& warnings);

    const Body& operator[](std::size_t shape) const { return bodies_[shape]; }

    // Starts loading what the shape's body borrows.
    void prefetch_shape(std::size_t shape) const;

    // Each is grown by its shape's rounding error, and empty if the shape is.
    std::span<const Bounds2> bounds() const { return bounds_; }

    std::size_t piece_count() const { return piece_count_; }

    // Appends the contacts of those `pairs` that have one, in the same order.
    void test_pairs(std::span<const IndexPair> pairs, const PairSettings& settings, std::vector<Contact<2>>& out) const;

private:
    struct Storage;
    class Builder;

    BigArray<Body> bodies_;
    BigArray<Bounds2> bounds_;
    std::shared_ptr<Storage> storage_;  // what the bodies borrow
    std::size_t piece_count_ = 0;
};

}  // namespace collide
