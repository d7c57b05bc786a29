// Turns a mesh as written into triangles, and finds which parts of it are closed.
//
// Vertices at the same position are welded. Faces that share edges form a patch, which is closed if each of its edges
// has an even number of faces. Concave faces are ear-clipped in the plane that they most nearly lie in.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scene/shapes_3d.hpp"

namespace collide {

struct MeshPatch {
    // Wound as their faces were, unless the patch was inside out among others. A line or a point repeats its last
    // corner.
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::size_t face_count = 0;
    bool closed = true;
    bool consistent = true;  // as many faces run each way along every edge
    bool manifold = true;    // no edge has more than two faces
    double volume = 0;       // if it is closed and consistent; negative if its faces look inward
};

// How often something occurs, and where it first does.
struct MeshFault {
    std::size_t count = 0;
    Vec3 position;

    void add(Vec3 at) { position = count++ == 0 ? at : position; }
};

struct MeshFaults {
    MeshFault open_edges;        // with one face
    MeshFault crowded_edges;     // with more than two
    MeshFault flipped_edges;     // with two that disagree on which side is out
    MeshFault degenerate_faces;  // without area
    MeshFault tangled_faces;     // whose outline crosses itself
};

struct CleanMesh {
    std::vector<Vec3> vertices;
    std::vector<MeshPatch> patches;
    MeshFaults faults;
};

CleanMesh clean_mesh(const MeshData& written);

// Whether a closed patch is the surface of a convex polyhedron as far as its edges can tell: none of them is a valley.
bool has_only_ridges(const MeshPatch& patch, const std::vector<Vec3>& vertices);

}  // namespace collide
