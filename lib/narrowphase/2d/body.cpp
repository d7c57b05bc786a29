#include "narrowphase/2d/body.hpp"

#include "decompose/2d/ear_clipping.hpp"
#include "geometry/tolerance.hpp"
#include "narrowphase/2d/convex.hpp"

namespace collide {
namespace {

Pieces only(const Piece& piece) {
    Pieces pieces;
    pieces.add(piece);
    return pieces;
}

bool is_axis_aligned(RingView v) {
    return v.size() == 4 && ((v[0].y == v[1].y && v[1].x == v[2].x && v[2].y == v[3].y && v[3].x == v[0].x) ||
                             (v[0].x == v[1].x && v[1].y == v[2].y && v[2].x == v[3].x && v[3].y == v[0].y));
}

Body::Kind kind_of_piece(const Piece& piece) {
    if (piece.size() == 1) return Body::Kind::circle;
    if (piece.size() == 2 || piece.size() > kSmallPolygon || piece.radius > 0) return Body::Kind::convex;
    return is_axis_aligned(piece.vertices) ? Body::Kind::rect : Body::Kind::polygon;
}

bool has_crowded_items(const BoundsTree<2>& tree) {
    return !tree.root().is_leaf() &&
           lie_many_deep(tree.items(tree.root()), tree.root().bounds, &BoundsTree<2>::Item::bounds);
}

OrientedBox local_oriented_box(const Body& body) {
    if (body.kind != Body::Kind::composite) return oriented_box_of(body.piece().vertices, body.radius);
    if (const RingView outline = body.composite->simple_outline(); !outline.empty()) return oriented_box_of(outline);
    const Pieces& pieces = body.composite->pieces();
    Ring points;
    double radius = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        points.insert(points.end(), pieces[i].vertices.begin(), pieces[i].vertices.end());
        radius = std::max(radius, pieces[i].radius);
    }
    return oriented_box_of(points, radius);
}

float noise_of(const Bounds2& local, Vec2 origin) {
    const double size = local.empty() ? 0 : magnitude(local);
    return static_cast<float>(tolerance::rounding(size) + tolerance::kPositionRounding * magnitude(origin));
}

}  // namespace

Composite::Parts::Parts(Pieces cut, Rings boundary)
    : pieces(std::move(cut)),
      outline(std::move(boundary)),
      tree(pieces.size(), [this](std::size_t i) { return piece_bounds(pieces[i]); }),
      is_crowded(has_crowded_items(tree)) {}

Composite::Composite(Pieces pieces, Rings outline) : parts_(Parts(std::move(pieces), std::move(outline))) {
    bounds_ = tree().root().bounds;
}

Composite::Composite(const Piece& piece) : Composite(only(piece), {}) {}

Composite::Composite(RingView simple_outline) : simple_outline_(simple_outline), bounds_(bounds_of(simple_outline_)) {}

Composite::Parts Composite::cut_outline() const {
    // Working memory only; nothing carries over from one call to the next.
    thread_local EarClipper clipper;
    thread_local Pieces pieces;
    pieces.clear();
    clipper.add_convex_pieces(simple_outline_, pieces);
    return {pieces, {}};
}

double Composite::seam_width() const {
    return tolerance::kSeamWidth * tolerance::rounding(magnitude(bounds()));
}

const Boundary& Composite::boundary() const {
    return boundary_.get([this] {
        Boundary made;
        if (!simple_outline_.empty()) {
            made.assign(simple_outline_);
        } else if (!parts().outline.empty()) {
            made.assign(parts().outline);
        } else {
            made = boundary_of_pieces(pieces(), tree(), seam_width());
        }
        return made;
    });
}

const OrientedTree& Composite::oriented_tree() const {
    return oriented_tree_.get([this] {
        std::vector<OrientedBox> boxes(pieces().size());
        for (std::size_t i = 0; i < boxes.size(); ++i)
            boxes[i] = oriented_box_of(pieces()[i].vertices, pieces()[i].radius);
        return OrientedTree(std::move(boxes), [this](std::size_t i) { return piece_bounds(pieces()[i]); });
    });
}

OrientedBox world_oriented_box(const Body& body) {
    return grown(moved(local_oriented_box(body), body.origin), 4.0 * body.noise);
}

Body body_of(const Piece& piece, Vec2 origin) {
    return body_of(piece, piece_bounds(piece), origin);
}

Body body_of(const Piece& piece, const Bounds2& bounds, Vec2 origin) {
    Body body{origin, piece.radius};
    body.vertices = piece.vertices.data();
    body.noise = noise_of(bounds, origin);
    body.vertex_count = static_cast<std::uint16_t>(piece.size());
    body.kind = kind_of_piece(piece);
    return body;
}

Body body_of(const Composite& composite, Vec2 origin) {
    Body body{origin};
    body.composite = &composite;
    body.noise = noise_of(composite.bounds(), origin);
    body.kind = Body::Kind::composite;
    return body;
}

CompositeView::CompositeView(const Body& body)
    : composite_(body.kind == Body::Kind::composite ? body.composite : &own_.emplace(body.piece())) {}

}  // namespace collide
