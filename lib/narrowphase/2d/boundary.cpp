#include "narrowphase/2d/boundary.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"

namespace collide {
namespace {

Rim::Corner corner_between(Vec2 normal_before, Vec2 normal) {
    return cross(normal_before, normal) >= -tolerance::kParallel ? Rim::Corner::convex : Rim::Corner::none;
}

Rim rim_of_edge(RingView ring, std::size_t i, double radius) {
    const Vec2 from = ring[i];
    const Vec2 to = ring[next_index(i, ring.size())];
    const Vec2 normal = right_of(normalized(to - from));
    const Vec2 normal_before = right_of(normalized(from - ring[previous_index(i, ring.size())]));
    return {from, to, normal, normal_before, radius, corner_between(normal_before, normal)};
}

void add_rims(RingView ring, std::vector<Rim>& rims) {
    if (rims.empty()) rims.reserve(ring.size());
    const std::size_t first = rims.size();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 to = ring[next_index(i, ring.size())];
        if (to != ring[i]) rims.push_back({ring[i], to, right_of(normalized(to - ring[i]))});
    }
    for (std::size_t i = first; i < rims.size(); ++i) {
        rims[i].normal_before = rims[i == first ? rims.size() - 1 : i - 1].normal;
        rims[i].corner = corner_between(rims[i].normal_before, rims[i].normal);
    }
}

void index_rims(Surface& surface) {
    const std::vector<Rim>& rims = surface.rims;
    surface.tree.assign(rims.size(),
                        [&](std::size_t i) { return grown(bounds_between(rims[i].from, rims[i].to), rims[i].radius); });
}

// Cuts the covered stretches out of the edges of one set of pieces.
class EdgeTrimmer {
public:
    EdgeTrimmer(const Pieces& pieces, const BoundsTree<2>& tree, double seam_width)
        : pieces_(pieces), tree_(tree), seam_width_(seam_width) {}

    void add_exposed(const Rim& edge, std::size_t owner, std::vector<Rim>& out) {
        find_covered(edge, owner);
        covered_.push_back({1, 1});
        // What is left between two covers that meet is only rounding.
        const double stub = 2 * seam_width_ / distance(edge.from, edge.to);
        bool start_kept = false;
        double reached = 0;
        for (const Interval& cover : covered_) {
            if (cover.low - reached > stub || covered_.size() == 1) {
                Rim rim = edge;
                if (reached > stub) {
                    rim.from = lerp(edge.from, edge.to, reached);
                    rim.corner = Rim::Corner::none;
                } else {
                    start_kept = true;
                }
                if (cover.low < 1 - stub) rim.to = lerp(edge.from, edge.to, cover.low);
                out.push_back(rim);
            }
            reached = std::max(reached, cover.high);
        }
        if (!start_kept && edge.radius > 0) {
            out.push_back(edge);
            out.back().to = edge.from;
        }
    }

private:
    void find_covered(const Rim& edge, std::size_t owner) {
        covered_.clear();
        const Vec2 start = edge.from + edge.normal * edge.radius;
        const Vec2 along = edge.to - edge.from;
        tree_.for_each(grown(bounds_between(start, start + along), seam_width_), [&](std::uint32_t other) {
            const Piece piece = pieces_[other];
            if (other == owner || !piece.has_area()) return;
            if (piece.radius > 0) region_.assign(piece);
            const Interval times = piece.radius > 0 ? region_.times_inside(start + edge.normal * seam_width_, along)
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
    Obstacle region_;
    std::vector<Interval> covered_;
};

// Rises from -1 to 1 as the turn from `before` to `after` goes from a hairpin right to a hairpin left. A hairpin
// itself is the end of a curve, which turns left.
double leftness(Vec2 before, Vec2 after) {
    const double turn = (1 - dot(before, after)) / 2;
    return cross(before, after) >= -tolerance::kParallel ? turn : -turn;
}

// A piece's own corner may be flat or hollow in the union. The rim that really comes before is the one that arrives at
// the same point and turns the least to the left.
void correct_corners(Surface& surface, double seam_width) {
    for (Rim& rim : surface.rims) {
        if (rim.radius > 0 || rim.corner != Rim::Corner::convex) continue;
        surface.tree.for_each(grown(Bounds2{rim.from, rim.from}, seam_width), [&](std::uint32_t i) {
            const Rim& other = surface.rims[i];
            const bool arrives = other.radius == 0 && distance(other.from, rim.from) > seam_width &&
                                 distance(closest_on_segment(other.from, other.to, rim.from), rim.from) <= seam_width;
            if (arrives && leftness(other.normal, rim.normal) < leftness(rim.normal_before, rim.normal)) {
                rim.normal_before = other.normal;
            }
        });
        rim.corner = corner_between(rim.normal_before, rim.normal);
    }
}

}  // namespace

void Surface::assign(const Rings& rings) {
    rims.clear();
    for (const Ring& ring : rings) add_rims(ring, rims);
    index_rims(*this);
}

void Surface::assign(RingView ring) {
    rims.clear();
    add_rims(ring, rims);
    index_rims(*this);
}

Surface surface_of_pieces(const Pieces& pieces, const BoundsTree<2>& tree, double seam_width) {
    std::vector<Rim> rims;
    EdgeTrimmer trimmer(pieces, tree, seam_width);
    for (std::size_t p = 0; p < pieces.size(); ++p) {
        const Piece piece = pieces[p];
        if (piece.size() == 1) {
            rims.push_back({piece.vertices[0], piece.vertices[0], {1, 0}, {1, 0}, piece.radius, Rim::Corner::whole});
            continue;
        }
        for (std::size_t i = 0; i < piece.size(); ++i)
            trimmer.add_exposed(rim_of_edge(piece.vertices, i, piece.radius), p, rims);
    }
    Surface surface{std::move(rims), {}};
    index_rims(surface);
    if (pieces.size() > 1) correct_corners(surface, 2 * seam_width);
    return surface;
}

}  // namespace collide
