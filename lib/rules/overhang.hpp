// How far one 2D world shape sticks out of others.
//
// The part that lies outside is found by an overlay, and by cutting curves where they cross the boundary. There the
// distance to the others is the distance to their edges. The distance to one edge is convex, and so is the mean of two,
// so either bounds a whole triangle by its corners; the triangle with the highest bound is halved until that bound is
// reached. Seams and hairline cracks measure no more than their width, and a filled hole measures its inner radius.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "polygon/cropping.hpp"
#include "rules/world_shape.hpp"

namespace collide {

struct Edge {
    Vec2 from;
    Vec2 to;

    double distance_to(Vec2 point) const { return distance(point, closest_on_segment(from, to, point)); }
    Bounds2 bounds() const { return bounds_between(from, to); }
};

void add_edges(const Rings& rings, std::vector<Edge>& edges);

class EdgeTree {
public:
    EdgeTree() = default;
    explicit EdgeTree(std::vector<Edge> edges);

    const std::vector<Edge>& edges() const { return edges_; }
    const BoundsTree<2>& tree() const { return tree_; }

    // The index of the closest edge. There must be one.
    std::uint32_t nearest(Vec2 point) const;

private:
    std::vector<Edge> edges_;
    BoundsTree<2> tree_;
};

// The world shape's outlines united with its round parts, as inscribed polygons.
Rings filled_area(const WorldShape& world_shape);

// Both have the inside on the left, as the result does.
Rings area_without(const Rings& area, Rings removed);

// The union of some world shapes, ready to have others measured against it.
class Cover {
public:
    explicit Cover(std::span<const WorldShape* const> world_shapes);

    // As overhang_beyond. Exact against polygons or one round part; among several parts a round one counts as a
    // polygon, and tolerance::kCurveError of its radius is forgiven.
    std::optional<Overhang> overhang_of(const WorldShape& inner, double allowed) const;

    // Zero inside. Round parts count as they do above.
    double distance_to(Vec3 point) const;

    // In 2D: its area within `view`, as clean rings.
    Rings area_within(const Bounds2& view) const;

private:
    bool fills(Vec2 point) const;
    Rings area_outside(const Rings& area) const;
    std::vector<Edge> stretches_outside(const Edge& stroke) const;
    Overhang overhang_of_round(const Round& round) const;

    CroppableRings area_;
    std::size_t boundary_edges_ = 0;  // the edges of the area come first, then curves and points
    EdgeTree edges_;
    std::optional<Round> only_round_;
    double curve_error_ = 0;
    std::shared_ptr<const class Cover3> cover_3d_;  // in 3D, in place of the rest
};

}  // namespace collide
