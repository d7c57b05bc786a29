// The advice for an overlap: which shape to move and by how much, in figures that can be typed into an editor.
#pragma once

#include <cstdint>

#include "geometry/vec.hpp"

namespace collide {

template <int D>
struct World;

struct Parting {
    bool moves_first = false;  // of the pair
    Vec3 by;                   // z is 0 in 2D
};

// Moves the shape with the smaller bounds, or `b` if they are alike. `separation` is the translation of `b` that parts
// the two. Between convex shapes it is rounded outward to 3 decimals, or 3 digits. Any other pair keeps 9 decimals,
// since a longer move may run into another part of the same shape.
template <int D>
Parting parting_of(const World<D>& world, std::uint32_t a, std::uint32_t b, Vec3 separation);

}  // namespace collide
