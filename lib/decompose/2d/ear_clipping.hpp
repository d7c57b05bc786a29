// Cuts a ring into triangles by ear clipping, then merges them into convex pieces (Hertel and Mehlhorn).
//
// A corner is an ear if it turns left and its triangle holds no vertex that does not. Clipping one changes only its two
// neighbours, so a queue of corners to try replaces going round and round; long rings keep those vertices in a tree.
// A star-shaped ring needs no such test until the last few ears: any that does not hold its centre is empty.
// Merging removes each cut that leaves both its ends convex, which gives at most four times the fewest pieces.
//
// The ring must have its inside on the left and no crossings. It may pass through a vertex more than once and run both
// ways along an edge, as Face::joined does: a copy of one of the triangle's own corners never blocks an ear. Flat
// corners are not ears, so no triangle is degenerate. All tests are exact.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "geometry/pieces.hpp"

namespace collide {

// Keeps its working memory, so one clipper can cut many rings without allocating.
class EarClipper {
public:
    // Both add to `out`, and throw Error if the pieces' area is not the ring's.
    void add_triangles(RingView ring, Pieces& out);
    void add_convex_pieces(RingView ring, Pieces& out);

    // How many pieces add_convex_pieces would add, given the ring's star_centre.
    std::size_t count_convex_pieces(RingView ring, std::optional<Vec2> centre);

private:
    // One side of an edge or a cut. The ring's edges come first; then each cut's two sides, next to each other.
    struct HalfEdge {
        std::uint32_t vertex;  // where it starts
        std::uint32_t next;
        std::uint32_t previous;
        bool gone;
    };

    // A vertex of what is left to clip.
    struct Corner {
        std::uint32_t edge;  // the half-edge that leaves it
        std::uint32_t next;
        std::uint32_t previous;
        std::uint32_t turn;  // its latest position in the queue
        bool convex;
    };

    void triangulate(RingView ring, std::optional<Vec2> centre);
    void clip_round(Vec2 centre);
    void clip_from_queue();
    bool is_ear(std::uint32_t vertex) const;
    void clip(std::uint32_t vertex);
    bool turns_left(std::uint32_t vertex) const;
    void join(std::uint32_t edge, std::uint32_t next);
    std::size_t remove_needless_cuts();
    void collect(Pieces& out);
    Vec2 start_of(std::uint32_t edge) const { return ring_[edges_[edge].vertex]; }

    RingView ring_;
    std::vector<HalfEdge> edges_;
    std::vector<Corner> corners_;
    std::uint32_t cut_sides_end_ = 0;  // edges_ is in use up to here
    std::uint32_t any_corner_ = 0;     // one that is left
    std::vector<std::uint32_t> queue_;
    std::vector<std::uint32_t> reflex_;  // the vertices that did not turn left at the start
    BoundsTree<2> reflex_tree_;
    Ring piece_;
};

}  // namespace collide
