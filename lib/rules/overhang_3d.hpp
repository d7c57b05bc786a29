// How far one 3D world shape sticks out of others.
//
// The distance to one convex piece is convex, so against that the answer is exact: it is found at a vertex. Against
// anything else it is the greatest over many points: the vertices, edges and middles of the pieces, and points stepped
// out from each face of the cover that cuts into a piece, which finds notches, gaps and cavities. What is reported
// is always really there.
#pragma once

#include "narrowphase/3d/body.hpp"
#include "rules/world_shape.hpp"

namespace collide {

class Cover3 {
public:
    explicit Cover3(std::span<const PlacedMesh> placed_meshes);

    // Points within `allowed` of the cover may be left unmeasured.
    Overhang overhang_of(std::span<const PlacedMesh> inner, double allowed) const;

    // The same, and no point of the inner surfaces is missed; see surface_overhang.hpp.
    Overhang proven_overhang_of(std::span<const PlacedMesh> inner, double allowed) const;

    // From the cover to `point`; zero inside it.
    Vec3 way_to(Vec3 point) const;

private:
    void add_samples(const Polytope& piece, std::vector<Vec3>& samples) const;
    void add_samples_beside_faces(const in_3d::Composite& inner, double allowed, std::vector<Vec3>& samples) const;

    PolytopeStore store_;
    in_3d::Composite composite_;
    double noise_;
};

// Rounded by `rounded`, and with points, faces and meshes in one order.
PlacedMeshes canonical_meshes(PlacedMeshes placed_meshes, double (*rounded)(double));

}  // namespace collide
