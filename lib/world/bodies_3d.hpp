// The prepared shapes of a 3D world, and the tests between them. The members mean what those of Bodies<2> do.
#pragma once

#include "narrowphase/3d/body.hpp"
#include "world/bodies.hpp"

namespace collide {

template <>
class Bodies<3> {
public:
    Bodies(const Scene& scene, Diagnostics& warnings);

    const in_3d::Body& operator[](std::size_t shape) const { return bodies_[shape]; }
    void prefetch_shape(std::size_t /*shape*/) const {}
    std::span<const Bounds3> bounds() const { return bounds_; }
    std::size_t piece_count() const { return piece_count_; }
    void test_pairs(std::span<const IndexPair> pairs, const PairSettings& settings, std::vector<Contact<3>>& out) const;

private:
    struct Storage;

    BigArray<in_3d::Body> bodies_;
    BigArray<Bounds3> bounds_;
    std::shared_ptr<Storage> storage_;  // what the bodies borrow
    std::size_t piece_count_ = 0;
};

// Cuts a 3D part about its own position into `cut`, which is emptied first.
void cut_in_place(const Part3& part3, CutCache3& cache, PolytopeStore& store, Cut3& cut);

// Throws Error if the body reaches past limits::kCoordinate.
void require_within_coordinates(const in_3d::Body& body);

}  // namespace collide
