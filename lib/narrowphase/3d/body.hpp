// A 3D shape ready for testing. Its geometry is kept relative to its own position, so that a pair far from the origin
// is as precise as one beside it.
#pragma once

#include <optional>

#include "decompose/3d/cut.hpp"
#include "geometry/bounds_tree.hpp"
#include "narrowphase/3d/closest.hpp"

namespace collide::in_3d {

// Any number of pieces, with a tree over them. It borrows their arrays.
class Composite {
public:
    explicit Composite(Cut3 cut);

    const std::vector<Polytope>& pieces() const { return cut_.pieces; }
    const std::vector<std::uint32_t>& anchors() const { return cut_.anchors; }
    const BoundsTree<3>& tree() const { return tree_; }
    const Bounds3& bounds() const { return tree_.root().bounds; }

    bool has_shells() const { return !cut_.shells.empty(); }
    bool in_shell(std::uint32_t piece) const { return shell_of(piece) != nullptr; }

    // Whether a shell holds the point; either answer within rounding of one.
    bool encloses(Vec3 point) const;

    // The nearest point of any shell's surface. A `tie_sign` of -1 turns the rule for ties round.
    Vec3 nearest_on_shells(Vec3 point, double noise, double tie_sign = 1) const;

private:
    const Shell* shell_of(std::uint32_t piece) const;

    Cut3 cut_;
    BoundsTree<3> tree_;
};

// Borrows its geometry.
struct Body {
    Vec3 origin;
    double noise = 0;                      // the rounding error in its coordinates
    const Composite* composite = nullptr;  // null if it is `piece` alone
    Polytope piece;

    std::size_t piece_count() const { return composite != nullptr ? composite->pieces().size() : 1; }
};

// `model` is any body with the same geometry.
Body placed_at(Body model, Vec3 origin);

// In the world, and grown by its noise. Empty if it has no pieces.
Bounds3 world_bounds(const Body& body);

// A body's pieces as a Composite, made on the spot if it is a single one.
class CompositeView {
public:
    explicit CompositeView(const Body& body) : borrowed_(body.composite) {
        if (borrowed_ == nullptr) own_.emplace(Cut3{{body.piece}, {}, {0}});
    }

    const Composite& operator*() const { return own_ ? *own_ : *borrowed_; }
    const Composite* operator->() const { return &**this; }

private:
    std::optional<Composite> own_;
    const Composite* borrowed_;
};

// Two bodies in the first one's frame.
struct CompositePair {
    const Composite& a;
    const Composite& b;
    Vec3 offset;

    PiecePair pieces(std::uint32_t of_a, std::uint32_t of_b) const {
        return {a.pieces()[of_a], b.pieces()[of_b], offset};
    }
    CompositePair moved_by(Vec3 translation) const { return {a, b, offset + translation}; }
};

}  // namespace collide::in_3d
