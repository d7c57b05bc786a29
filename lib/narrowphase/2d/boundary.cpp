#include "narrowphase/2d/boundary.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"

namespace collide {
namespace {

BoundaryEdge::Corner corner_between(Vec2 normal_before, Vec2 normal) {
    return cross(normal_before, normal) >= -tolerance::kParallel ? BoundaryEdge::Corner::convex
                                                                 : BoundaryEdge::Corner::none;
}

BoundaryEdge boundary_edge_of(RingView ring, std::size_t i, double radius) {
    const Vec2 from = ring[i];
    const Vec2 to = ring[next_index(i, ring.size())];
    const Vec2 normal = right_of(normalized(to - from));
    const Vec2 normal_before = right_of(normalized(from - ring[previous_index(i, ring.size())]));
    return {from, to, normal, normal_before, radius, corner_between(normal_before, normal)};
}

void add_boundary_edges(RingView ring, std::vector<BoundaryEdge>& edges) {
    if (edges.empty()) edges.reserve(ring.size());
    const std::size_t first = edges.size();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 to = ring[next_index(i, ring.size())];
        if (to != ring[i]) edges.push_back({ring[i], to, right_of(normalized(to - ring[i]))});
    }
    for (std::size_t i = first; i < edges.size(); ++i) {
        edges[i].normal_before = edges[i == first ? edges.size() - 1 : i - 1].normal;
        edges[i].corner = corner_between(edges[i].normal_before, edges[i].normal);
    }
}

void index_edges(Boundary& boundary) {
    const std::vector<BoundaryEdge>& edges = boundary.edges;
    boundary.tree.assign(edges.size(), [&](std::size_t i) {
        return grown(bounds_between(edges[i].from, edges[i].to), edges[i].radius);
    });
}

// Cuts the covered stretches out of the edges of one set of pieces.
class EdgeTrimmer {
public:
    EdgeTrimmer(const Pieces& pieces, const BoundsTree<2>& tree, double seam_width)
        : pieces_(pieces), tree_(tree), seam_width_(seam_width) {}

    void add_exposed(const BoundaryEdge& edge, std::size_t owner, std::vector<BoundaryEdge>& out) {
        find_covered(edge, owner);
        covered_.push_back({1, 1});
        // What is left between two covers that meet is only rounding.
        const double stub = 2 * seam_width_ / distance(edge.from, edge.to);
        bool start_kept = false;
        double reached = 0;
        for (const Interval& cover : covered_) {
            if (cover.low - reached > stub || covered_.size() == 1) {
                BoundaryEdge exposed = edge;
                if (reached > stub) {
                    exposed.from = lerp(edge.from, edge.to, reached);
                    exposed.corner = BoundaryEdge::Corner::none;
                } else {
                    start_kept = true;
                }
                if (cover.low < 1 - stub) exposed.to = lerp(edge.from, edge.to, cover.low);
                out.push_back(exposed);
            }
            reached = std::max(reached, cover.high);
        }
        if (!start_kept && edge.radius > 0) {
            out.push_back(edge);
            out.back().to = edge.from;
        }
    }

private:
    void find_covered(const BoundaryEdge& edge, std::size_t owner) {
        covered_.clear();
        const Vec2 start = edge.from + edge.normal * edge.radius;
        const Vec2 along = edge.to - edge.from;
        tree_.for_each(grown(bounds_between(start, start + along), seam_width_), [&](std::uint32_t other) {
            const Piece piece = pieces_[other];
            if (other == owner || !piece.has_area()) return;
            if (piece.radius > 0) convex_.assign(piece);
            const Interval times = piece.radius > 0 ? convex_.times_inside(start + edge.normal * seam_width_, along)
                                                    : covered_by_polygon(start, along, edge.normal, piece.vertices);
            const Interval cover{std::max(times.low, 0.0), std::min(times.high, 1.0)};
            if ((cover.high - cover.low) * length(along) > seam_width_ || cover.high - cover.low == 1)
                covered_.push_back(cover);
        });
        std::sort(covered_.begin(), covered_.end(), [](Interval a, Interval b) { return a.low < b.low; });
    }

    // A side that is flush with the edge decides by which way it faces; the others cut the edge exactly.
    Interval covered_by_polygon(Vec2 start, Vec2 along, Vec2 normal, RingView polygon) const {
        Interval times{0, 1};
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec2 from = polygon[i];
            const Vec2 to = polygon[next_index(i, polygon.size())];
            const Vec2 outward = right_of(normalized(to - from));
            const double start_outside = dot(start - from, outward);
            const double rate = dot(along, outward);
            const bool side_on_edge =
                magnitude(Vec2{dot(from - start, normal), dot(to - start, normal)}) <= seam_width_;
            const bool edge_on_side = magnitude(Vec2{start_outside, start_outside + rate}) <= seam_width_;
            if (!side_on_edge && !edge_on_side) {
                keep_below_zero(times, start_outside, rate);
            } else if (dot(outward, normal) > 0) {
                return kEmptyInterval;
            }
        }
        return times;
    }

    const Pieces& pieces_;
    const BoundsTree<2>& tree_;
    double seam_width_;
    MinkowskiDifference convex_;
    std::vector<Interval> covered_;
};

// Rises from -1 to 1 as the turn from `before` to `after` goes from a hairpin right to a hairpin left. A hairpin
// itself is the end of a curve, which turns left.
double leftness(Vec2 before, Vec2 after) {
    const double turn = (1 - dot(before, after)) / 2;
    return cross(before, after) >= -tolerance::kParallel ? turn : -turn;
}

// A piece's own corner may be flat or hollow in the union. The edge that really comes before is the one that
// arrives at the same point and turns the least to the left.
void correct_corners(Boundary& boundary, double seam_width) {
    for (BoundaryEdge& edge : boundary.edges) {
        if (edge.radius > 0 || edge.corner != BoundaryEdge::Corner::convex) continue;
        boundary.tree.for_each(grown(Bounds2{edge.from, edge.from}, seam_width), [&](std::uint32_t i) {
            const BoundaryEdge& other = boundary.edges[i];
            const bool arrives = other.radius == 0 && distance(other.from, edge.from) > seam_width &&
                                 distance(closest_on_segment(other.from, other.to, edge.from), edge.from) <= seam_width;
            if (arrives && leftness(other.normal, edge.normal) < leftness(edge.normal_before, edge.normal)) {
                edge.normal_before = other.normal;
            }
        });
        edge.corner = corner_between(edge.normal_before, edge.normal);
    }
}

}  // namespace

void Boundary::assign(const Rings& rings) {
    edges.clear();
    for (const Ring& ring : rings) add_boundary_edges(ring, edges);
    index_edges(*this);
}

void Boundary::assign(RingView ring) {
    edges.clear();
    add_boundary_edges(ring, edges);
    index_edges(*this);
}

Boundary boundary_of_pieces(const Pieces& pieces, const BoundsTree<2>& tree, double seam_width) {
    std::vector<BoundaryEdge> edges;
    EdgeTrimmer trimmer(pieces, tree, seam_width);
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        const Piece piece = pieces[p];
        if (piece.size() == 1) {
            edges.push_back(
                {piece.vertices[0], piece.vertices[0], {1, 0}, {1, 0}, piece.radius, BoundaryEdge::Corner::whole});
            continue;
        }
        for (std::size_t i = 0; i < piece.size(); ++i)
            trimmer.add_exposed(boundary_edge_of(piece.vertices, i, piece.radius), p, edges);
    }
    Boundary boundary{std::move(edges), {}};
    index_edges(boundary);
    if (pieces.size() > 1) correct_corners(boundary, 2 * seam_width);
    return boundary;
}

}  // namespace collide
