// A 2D shape ready for testing. Its geometry is kept relative to its own position, so that a pair far from the origin
// is as precise as one beside it.
#pragma once

#include <cstdint>
#include <optional>

#include "geometry/bounds_tree.hpp"
#include "geometry/oriented_tree.hpp"
#include "geometry/pieces.hpp"
#include "narrowphase/2d/boundary.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"
#include "support/lazy.hpp"

namespace collide {

// Any number of pieces, with a tree over them. What most shapes are never asked for is made when it first is, safely
// from any thread.
class Composite {
public:
    // `outline` is the boundary of the pieces' union if that is known, or empty.
    Composite(Pieces pieces, Rings outline);
    explicit Composite(const Piece& piece);

    // A simple ring with positive area, not yet cut. It is borrowed.
    explicit Composite(RingView simple_outline);

    const Pieces& pieces() const { return parts().pieces; }
    const BoundsTree<2>& tree() const { return parts().tree; }
    const Bounds2& bounds() const { return bounds_; }
    const Boundary& boundary() const;

    // Whether the pieces' bounds lie many deep, as those of a fan of slivers do. The oriented tree is then the quicker.
    bool is_crowded() const { return parts().is_crowded; }
    const OrientedTree& oriented_tree() const;

    // Empty unless it was made from one. Its boundary is then quick to make, and not worth keeping.
    RingView simple_outline() const { return simple_outline_; }

    // Cracks narrower than this are seams.
    double seam_width() const;

private:
    struct Parts {
        Pieces pieces;
        Rings outline;
        BoundsTree<2> tree;
        bool is_crowded;

        Parts(Pieces cut, Rings boundary);
    };

    const Parts& parts() const {
        return parts_.get([this] { return cut_outline(); });
    }
    Parts cut_outline() const;

    RingView simple_outline_;
    Bounds2 bounds_;
    Lazy<Parts> parts_;
    Lazy<Boundary> boundary_;
    Lazy<OrientedTree> oriented_tree_;
};

// Borrows its geometry. Small, because a scene may have millions.
struct Body {
    enum class Kind : std::uint8_t {
        circle,     // or a point
        rect,       // axis-aligned
        polygon,    // up to kSmallPolygon vertices
        convex,     // any other single piece
        composite,  // any number of pieces
    };

    Vec2 origin;
    double radius = 0;
    union {
        const Vec2* vertices = nullptr;
        const Composite* composite;
    };
    float noise = 0;  // the rounding error in its coordinates
    std::uint16_t vertex_count = 0;
    Kind kind = Kind::circle;

    // Unless it is a composite.
    Piece piece() const { return {{vertices, vertex_count}, radius}; }
};

// Whether a body holds the piece without a Composite. A long one has its own, so that its boundary is made only once.
constexpr bool fits_in_body(const Piece& piece) {
    return piece.vertices.size() <= kLongPiece;
}

Body body_of(const Piece& piece, Vec2 origin);
Body body_of(const Composite& composite, Vec2 origin);

// The same for a piece whose piece_bounds are known.
Body body_of(const Piece& piece, const Bounds2& bounds, Vec2 origin);

// Relative to its origin. Empty if it has no pieces.
inline Bounds2 local_bounds(const Body& body) {
    return body.kind == Body::Kind::composite ? body.composite->bounds() : piece_bounds(body.piece());
}

// In the world, and grown by its noise.
inline Bounds2 world_bounds(const Body& body, const Bounds2& local) {
    return grown(moved(local, body.origin), 2.0 * body.noise);
}
inline Bounds2 world_bounds(const Body& body) {
    return world_bounds(body, local_bounds(body));
}

// In the world, and grown by its noise.
OrientedBox world_oriented_box(const Body& body);

// A body's pieces as a Composite, made on the spot if it is a single one.
class CompositeView {
public:
    explicit CompositeView(const Body& body);

    const Composite& operator*() const { return *composite_; }
    const Composite* operator->() const { return composite_; }

private:
    std::optional<Composite> own_;
    const Composite* composite_;
};

}  // namespace collide
