// The fewest convex pieces of a polygon by diagonals: Keil and Snoeyink's dynamic programme ("On the time bound for
// convex decomposition of simple polygons").
//
// A diagonal (i, k) closes off the vertices i..k. The piece that rests on it is a triangle (i, j, k), merged or not
// with the pieces that rest on (i, j) and (j, k). Merging saves one piece, so only the smallest partitions of each span
// are worth merging with, and of those only the ones whose angles at i and k are narrowest. Only diagonals from a
// vertex that is not convex are needed.
//
// The paper assumes that no three vertices are in line and merges on one side only. Here a piece may have flat corners,
// no diagonal passes through a vertex, and merging on both sides reaches the pieces that have no fan of true triangles.
// Among equal counts, shorter cuts are preferred.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "geometry/ring.hpp"

namespace collide {

// Which vertices of a ring an edge or a diagonal joins.
class SightLines {
public:
    void reset(std::size_t vertices) {
        words_ = (vertices + 63) / 64;
        bits_.assign(vertices * words_, 0);
    }
    void join(std::size_t a, std::size_t b) {
        bits_[a * words_ + b / 64] |= std::uint64_t{1} << b % 64;
        bits_[b * words_ + a / 64] |= std::uint64_t{1} << a % 64;
    }
    std::uint64_t word(std::size_t vertex, std::size_t index) const { return bits_[vertex * words_ + index]; }

private:
    std::size_t words_ = 0;
    std::vector<std::uint64_t> bits_;
};

struct PieceRules {
    unsigned max_vertices = 0;  // 0: any number. With a cap the count is no longer proved the least
    double sliver_height = 0;   // triangles lower than this are avoided at the price of a few more pieces
};

// What a triangle adds to a partition's cost; any other piece adds 1.
std::uint32_t triangle_cost(Vec2 a, Vec2 b, Vec2 c, const PieceRules& rules);

// Keeps its working memory between polygons.
class FewestPieces {
public:
    // Returns false if it would take more than `most_steps`. The ring has at most 65,535 vertices.
    bool solve(RingView ring, const SightLines& lines, const PieceRules& rules, std::size_t most_steps);

    // Of the latest solution.
    std::uint32_t cost() const { return span_of(0, ring_.size() - 1).closed.pieces; }

    // Lists each piece's vertices in ascending order, followed by kEnd. The first piece holds the ring's last edge; the
    // others follow in the order in which the cuts they rest on were listed.
    static constexpr std::uint32_t kEnd = ~0U;
    const std::vector<std::uint32_t>& list_pieces();

private:
    static constexpr std::uint32_t kUnmerged = ~0U;

    struct Weight {
        std::uint32_t pieces = 0;
        float cut_length = 0;

        friend auto operator<=>(const Weight&, const Weight&) = default;
    };

    // A partition of a span i..k, seen from the piece that rests on (i, k).
    struct Plan {
        Weight others;  // of everything but that piece
        std::uint16_t after_first;
        std::uint16_t before_last;
        std::uint16_t apex;
        std::uint16_t inner_corners;
        std::uint32_t left;  // the plans merged into it
        std::uint32_t right;
    };

    // Its best plan is at `first_plan`; the narrowest follow, up to `end_plan`. An edge has none.
    struct Span {
        Weight closed;
        std::uint32_t first_plan = 0;
        std::uint32_t end_plan = 0;
        std::uint32_t least_others = 0;  // what the narrowest plans cost
    };

    // One way to treat a side of the triangle (i, j, k).
    struct Side {
        Weight weight;
        std::uint32_t plan;
        std::uint16_t beside_base;  // the neighbour that it gives i or k
        std::uint16_t beside_apex;
        std::uint16_t inner_corners;
        bool turns_at_base;
    };

    const Span& span_of(std::size_t i, std::size_t k) const { return spans_[span_at_[i * ring_.size() + k]]; }
    void solve_span(std::uint16_t i, std::uint16_t k, const SightLines& lines);
    void try_apex(std::uint16_t i, std::uint16_t j, std::uint16_t k);
    void list_sides(std::uint16_t end, std::uint16_t apex, std::uint16_t other_end, std::vector<Side>& sides) const;
    void keep_if_narrowest(const Plan& plan);
    void list_inner_vertices(std::uint32_t plan);

    RingView ring_;
    PieceRules rules_;
    std::size_t steps_ = 0;
    std::vector<std::uint32_t> span_at_;
    std::vector<Span> spans_;
    std::vector<Plan> plans_;
    std::vector<Side> lefts_;
    std::vector<Side> rights_;
    std::vector<Plan> narrowest_;
    Plan best_{};
    Weight best_weight_;
    std::vector<std::uint32_t> listed_;
};

}  // namespace collide
