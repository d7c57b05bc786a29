// Convex parts of the volume inside a shell, made only where a search needs them.
//
// A cell starts as the body's bounds. The nearest triangle that still reaches into it is cut away, by its own plane
// unless that passes too near the seed, until none is left. No surface then crosses the cell, so it is all inside.
#pragma once

#include <optional>

#include "narrowphase/3d/body.hpp"

namespace collide::in_3d {

// `seed` must be inside a shell. Nothing if the cell would be too intricate or too thin. Adds its work to `steps`.
std::optional<Polytope> cell_around(const Composite& body, Vec3 seed, double noise, PolytopeStore& store,
                                    std::size_t& steps);

}  // namespace collide::in_3d
