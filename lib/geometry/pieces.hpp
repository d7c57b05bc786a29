// The one convex piece type: all the points within a radius of a convex ring. One vertex makes a point or a circle,
// two a segment or a capsule. Three or more are strictly convex with positive area.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/ring.hpp"

namespace collide {

struct Piece {
    RingView vertices;
    double radius = 0;

    std::size_t size() const { return vertices.size(); }
    bool has_area() const { return radius > 0 || size() > 2; }
};

inline Bounds2 piece_bounds(const Piece& piece) {
    return grown(bounds_of(piece.vertices), piece.radius);
}

double piece_area(const Piece& piece);

// Many pieces in two flat arrays.
class Pieces {
public:
    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }
    std::size_t vertex_count() const { return vertices_.size(); }
    Piece operator[](std::size_t i) const {
        return {{vertices_.data() + entries_[i].first, entries_[i].count}, entries_[i].radius};
    }

    // `piece` must already be as described above, and must not point into this list.
    void add(const Piece& piece) {
        entries_.push_back(
            {static_cast<std::uint32_t>(vertices_.size()), static_cast<std::uint32_t>(piece.size()), piece.radius});
        vertices_.insert(vertices_.end(), piece.vertices.begin(), piece.vertices.end());
    }

    // Adds `piece` after `transform`. The winding survives a mirror, convexity survives rounding, and a round piece
    // that is scaled unevenly becomes a polygon within tolerance::kCurveError.
    void add(const Piece& piece, const Transform& transform);

    void clear() {
        entries_.clear();
        vertices_.clear();
    }

private:
    struct Entry {
        std::uint32_t first;
        std::uint32_t count;
        double radius;
    };

    std::vector<Entry> entries_;
    std::vector<Vec2> vertices_;
};

}  // namespace collide
