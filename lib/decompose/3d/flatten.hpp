// A 3D part laid out in the world, with nothing left of its nesting.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "decompose/3d/cut.hpp"

namespace collide {

using Faces = std::vector<std::vector<std::uint32_t>>;

// With faces, a mesh. Without, all that is within `radius` of the hull of the points; then a radius goes with at most
// two points.
struct PlacedMesh {
    std::vector<Vec3> points;
    double radius = 0;
    Faces faces = {};

    friend bool operator==(const PlacedMesh&, const PlacedMesh&) = default;
};

using PlacedMeshes = std::vector<PlacedMesh>;

// Calls `visit` for everything in `part` but compounds and instances, with where it stands. Throws Error past
// limits::kExpandedVertices3.
void each_placed_geometry(const Part& part, FunctionRef<void(const Geometry3&, const Transform3&)> visit);

PlacedMeshes placed_meshes_of(const Part& part);

// A compound with a part for each.
Part part_of(std::span<const PlacedMesh> placed_meshes);

// The sum of their volumes, so what two of them share counts twice. An open surface has none.
double summed_volume(std::span<const PlacedMesh> placed_meshes);

// Why a mesh among them counts as 0 in that sum, as in `its mesh is open`; empty if none does.
std::string why_no_volume(std::span<const PlacedMesh> placed_meshes);

// The same shape with faces. A round one gives those of a hull just outside it.
PlacedMesh surface_of(const PlacedMesh& placed_mesh);

// Points whose hull holds the piece, and for a round one lies outside it by at most tolerance::kCurveError3.
std::vector<Vec3> enclosing_points(Polytope piece);

}  // namespace collide
