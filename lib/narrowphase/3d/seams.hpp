// Overlaps that no pair of pieces shows.
//
// A point, a curve or a surface can lie along a seam between two pieces, or cross another surface exactly at its edges,
// and two shells can overlap with all their triangles only touching. So, around a point where pieces touch, this asks
// whether any translation within the tolerance takes all the pieces there strictly apart without putting the point
// inside a shell. Pieces that touch elsewhere play no part, so an exact fit is free. Two shells must also share volume.
#pragma once

#include <vector>

#include "narrowphase/3d/body.hpp"
#include "narrowphase/3d/free_space.hpp"

namespace collide::in_3d {

struct PlacedBody {
    const Composite* body;
    Vec3 offset;
};

// Whether the pieces could touch at such an overlap. `crowded` says that other bodies stand beside `a`.
bool may_hide_overlap(const CompositePair& pair, std::uint32_t of_a, std::uint32_t of_b, bool crowded = false);

// The pieces without a radius that come within `reach` of a point in the body's own frame.
void pieces_near(const Composite& body, Vec3 point, double reach, double noise, std::vector<std::uint32_t>& out);

// Keeps its working memory between points.
class SeamTester {
public:
    // `touch` goes from the fixed bodies to the moving one. Cracks up to twice `padding` wide count as closed.
    bool is_pinned(std::span<const PlacedBody> fixed, const PlacedBody& moving, const Closest& touch,
                   const PairLimits& limits, double padding, std::size_t& steps);

private:
    struct Local {
        const Polytope* piece;
        const PlacedBody* owner;
        bool in_shell;
    };

    void gather(std::span<const PlacedBody> bodies, Vec3 point, const PairLimits& limits, std::vector<Local>& out);
    bool surfaces_block(Vec3 translation, double noise, MinkowskiDifference& difference, std::size_t& steps);
    static bool shell_blocks(std::span<const PlacedBody> bodies, const std::vector<Local>& pieces, Vec3 point,
                             Vec3 translation, double sign, MinkowskiDifference& difference);

    std::vector<Local> fixed_;
    std::vector<Local> moving_;
    std::vector<std::uint32_t> near_;
    ConvexTester tester_;
    FreeSearch search_;
};

}  // namespace collide::in_3d
