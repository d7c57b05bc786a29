// A partition into convex cells that can be cut again, a window at a time.
//
// A window is a tree of neighbouring cells, so it is a simple polygon even where the area has holes or pinches: a cut
// that would close a loop stays, and the window's ring runs along both its sides. Sight lines are found by following
// open cones from cell to cell, which needs no special case for vertices that coincide or stand in line.
#pragma once

#include <cstdint>
#include <vector>

#include "decompose/2d/fewest_pieces.hpp"
#include "geometry/pieces.hpp"

namespace collide {

// Keeps its working memory between areas.
class CellMesh {
public:
    // Triangles that share two vertices become neighbours.
    void assign(const Pieces& triangles);

    // Removes each cut that leaves both its ends convex, longest first.
    void remove_needless_cuts();

    // Returns whether any cell had more corners than `max_vertices`.
    bool split_large_cells(unsigned max_vertices);

    // Cuts the whole mesh afresh. Returns false, having changed nothing, if that would take more than `most_steps`.
    bool recut_whole(const PieceRules& rules, std::size_t most_steps);

    // Covers the mesh with overlapping windows and cuts each afresh. Each `round` places them differently. Returns
    // the cost saved.
    std::size_t recut_windows(const PieceRules& rules, std::size_t window_vertices, unsigned round);

    // Without their flat corners.
    void add_cells(Pieces& out);

private:
    static constexpr std::uint32_t kNone = ~0U;

    // One side of a cut, or an edge of the area, with its cell on the left.
    struct Edge {
        Vec2 from;
        std::uint32_t next = kNone;  // kNone once it is removed
        std::uint32_t previous = kNone;
        std::uint32_t twin = kNone;
        std::uint32_t visit = 0;       // the latest walk that reached its cell
        std::uint32_t opened = 0;      // the latest window that it was a cut inside
        std::uint32_t ring_index = 0;  // of `from` in that window's ring
    };

    // The directions strictly between `right` and `left` pass through `edge` into its cell.
    struct Cone {
        std::uint32_t edge;
        Vec2 right;
        Vec2 left;
    };

    Vec2 end_of(std::uint32_t edge) const { return edges_[edges_[edge].next].from; }
    int turn_at(std::uint32_t edge) const;
    bool is_open(std::uint32_t edge) const { return edges_[edge].opened == visit_; }
    void link(std::uint32_t edge, std::uint32_t next);
    std::uint32_t new_cut(Vec2 from, Vec2 to);
    void list_corners(std::uint32_t edge);
    bool split_cell(std::uint32_t edge, unsigned max_vertices);

    std::size_t cell_size(std::uint32_t edge, std::size_t most) const;
    std::uint32_t take_cell(std::uint32_t edge, const PieceRules& rules);
    std::uint32_t open_window(std::uint32_t seed, std::size_t most_vertices, const PieceRules& rules);
    void trace_window();
    void find_sight_lines(bool from_every_vertex);
    void look_from(std::uint32_t edge);
    void replace_window();

    std::vector<Edge> edges_;
    std::vector<std::uint32_t> spare_;  // removed edges
    std::uint32_t visit_ = 0;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> window_edges_;  // nearest to the seed first
    std::vector<std::uint32_t> ring_edges_;
    Ring ring_;
    std::vector<Cone> cones_;
    SightLines lines_;
    FewestPieces solver_;
};

}  // namespace collide
