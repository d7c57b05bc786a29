// A 3D part laid out in the world, with nothing left of its nesting.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "decompose/3d/cut.hpp"

namespace collide {

using Faces = std::vector<std::vector<std::uint32_t>>;

// With faces, a mesh. Without, all that is within `radius` of the hull of the points; then a radius goes with at most
// two points.
struct Lump {
    std::vector<Vec3> points;
    double radius = 0;
    Faces faces = {};

    friend bool operator==(const Lump&, const Lump&) = default;
};

using Lumps = std::vector<Lump>;

// Calls `visit` for everything in `part` but compounds and instances, with where it stands. Throws Error past
// limits::kExpandedSolidVertices.
void each_placed_form(const Part& part, FunctionRef<void(const SolidForm&, const Transform3&)> visit);

Lumps lumps_of(const Part& part);

// A compound with a part for each.
Part part_of(std::span<const Lump> lumps);

// The sum of their volumes, so what two of them share counts twice. An open surface has none.
double summed_volume(std::span<const Lump> lumps);

// The faces of a lump's surface. A round lump gives those of a hull just outside it.
Lump surface_of(const Lump& lump);

// Points whose hull holds the piece, and for a round one lies outside it by at most tolerance::kSolidCurveError.
std::vector<Vec3> enclosing_points(Polytope piece);

}  // namespace collide
