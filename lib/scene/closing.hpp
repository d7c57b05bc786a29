// Makes open meshes solid by capping their holes.
//
// 1. Weld. Along open edges also mend cracks: join vertices that differ by rounding, and put a vertex that lies on
//    another face's edge into that face.
// 2. In each open patch, count a face that is there twice, as in a two-sided export, once, and turn faces to agree with
//    their neighbours. The edges that are then left over form rims, which rim_caps.hpp closes.
// 3. Leave a true sheet as it is. That is a patch that would hold no volume; one that faces inward, as a room or a
//    half-pipe does; or one whose caps are much of its area and which runs along them at the rim, as terrain does.
//
// Faces keep the winding that they were written with.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "scene/scene.hpp"
#include "scene/shapes_3d.hpp"
#include "support/function_ref.hpp"

namespace collide {

// Nothing if no patch of it would become solid.
std::optional<MeshData> closed_mesh(const MeshData& mesh);

// Closes the meshes of 3D parts. What several parts share is closed once, and stays shared.
class MeshCloser {
public:
    // Nothing if it stays as it is.
    std::optional<Part> closed(const Part& part);
    Mesh closed(const Mesh& mesh);

private:
    std::optional<Geometry3> closed_geometry(const Geometry3& geometry);

    std::map<std::shared_ptr<const MeshData>, std::shared_ptr<const MeshData>> meshes_;
    std::map<std::shared_ptr<const Prototype>, std::shared_ptr<const Prototype>> prototypes_;
};

// Does nothing to a 2D scene.
void close_meshes(Scene& scene);

// The code of the note below, which a run gives once.
inline constexpr const char* kHollowMesh = "hollow-mesh";

// A note about the first of the `wanted` shapes that closing would make solid. `remedy` says how to ask for that.
std::optional<Diagnostic> hollow_mesh_note(const Scene& scene, FunctionRef<bool(std::size_t)> wanted,
                                           std::string_view remedy);

}  // namespace collide
