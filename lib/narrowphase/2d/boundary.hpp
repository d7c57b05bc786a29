// The true boundary of a union of pieces: their edges, less every stretch that has another piece just outside it. Seams
// between pieces or tiles, and edges buried in other parts, are not in it. A curve has a boundary edge on each side.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "geometry/pieces.hpp"

namespace collide {

// One edge of the boundary, with the corner at its start. The boundary itself lies `radius` outside them. Corners of
// round pieces are kept even where they are buried.
struct BoundaryEdge {
    enum class Corner : std::uint8_t {
        none,    // it turns inward, so nothing can rest on it
        convex,  // its normals turn left from `normal_before` to `normal`
        whole,   // a point or a circle
    };

    Vec2 from;
    Vec2 to;  // equal to `from` if there is only a corner
    Vec2 normal;
    Vec2 normal_before;
    double radius = 0;
    Corner corner = Corner::none;
};

struct Boundary {
    std::vector<BoundaryEdge> edges;
    BoundsTree<2> tree;

    // From rings that are already the boundary, with the inside on the left. Reuses its memory.
    void assign(const Rings& rings);
    void assign(RingView ring);
};

// `tree` holds the pieces' bounds. Cracks up to `seam_width` wide count as seams.
Boundary boundary_of_pieces(const Pieces& pieces, const BoundsTree<2>& tree, double seam_width);

// Whether the unit `direction` is one of the corner's normals.
inline bool corner_faces(const BoundaryEdge& edge, Vec2 direction, double slack) {
    if (edge.corner != BoundaryEdge::Corner::convex) return edge.corner == BoundaryEdge::Corner::whole;
    return std::min(cross(edge.normal_before, direction), cross(direction, edge.normal)) >= -slack &&
           dot(direction, edge.normal_before + edge.normal) >= -slack;
}

}  // namespace collide
