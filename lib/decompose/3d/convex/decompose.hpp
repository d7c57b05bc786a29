// Convex hulls that cover a mesh and are proved to stay within a distance of it.
//
// 1. Close the mesh (scene/closing.hpp). Sheets, lines and points are covered like any face.
// 2. Cut it, depth first, until the hull of each part is close enough (cutting.hpp, proof.hpp). Artists build from
//    nearly convex parts, so each shell is tried alone as well as the whole.
// 3. Merge hulls, and drop those that their neighbours can cover (merging.hpp). None may narrow an opening.
// 4. If hulls that fit exactly are hardly more, take those.
// 5. Give flat hulls some thickness, since engines refuse them, and tighten the bound.
//
// To meet a limit on the number of hulls, the distance is raised, by bisection.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "scene/shapes_3d.hpp"

namespace collide {

struct HullRequest {
    double tolerance = 0;
    unsigned max_vertices = 0;  // 0: limits::kHullVertices
    std::optional<unsigned> max_hulls = {};
    std::function<void(double)> progress = {};  // hears what share is done
    bool keep_open = false;
};

struct MeshHulls {
    std::vector<std::vector<Vec3>> hulls;
    double deviation = 0;  // no point of a hull is farther from the closed mesh; over the tolerance only for max_hulls
    double volume_before = 0;  // of the closed mesh, summed over its patches
    double volume = 0;         // summed over the hulls
    std::size_t sheets = 0;    // patches with no inside
    bool is_capped = false;
};

// Throws Error past limits::kHullsPerMesh, or if the tolerance is below tolerance::kFinestHulls.
MeshHulls convex_hulls(const MeshData& mesh, const HullRequest& request);

}  // namespace collide
