#include "geometry/pieces.hpp"

#include <algorithm>
#include <numbers>

namespace collide {

double piece_area(const Piece& piece) {
    const double core = signed_area(piece.vertices);
    return piece.radius == 0 ? core
                             : core + piece.radius * (perimeter(piece.vertices) + std::numbers::pi * piece.radius);
}

void Pieces::add(const Piece& piece, const Transform& transform) {
    if (transform == Transform{}) return add(piece);
    double radius = 0;
    if (piece.radius > 0) {
        const std::optional<double> scale = uniform_scale(transform);
        if (!scale) return add({rounded_outline(piece.vertices, piece.radius)}, transform);
        radius = piece.radius * *scale;
    }
    const std::size_t first = vertices_.size();
    vertices_.insert(vertices_.end(), piece.vertices.begin(), piece.vertices.end());
    const std::span<Vec2> placed(vertices_.data() + first, piece.size());
    for (Vec2& vertex : placed) vertex = apply(transform, vertex);
    if (determinant(transform) < 0) std::reverse(placed.begin(), placed.end());

    const bool intact = placed.size() > 2 ? convex_winding(placed) > 0 : placed.size() == 1 || placed[0] != placed[1];
    if (!intact) {
        const Ring hull = convex_hull(placed);
        vertices_.resize(first);
        return add({hull, radius});
    }
    entries_.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(placed.size()), radius});
}

}  // namespace collide
