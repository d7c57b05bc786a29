// Finds the groups of a model that are closed only together, as when an exporter writes a group for each material.
//
// Vertices at one position are welded, and faces that share edges form a patch, which is closed if each of its edges
// has an even number of faces. Groups belong together if each is open along the same edge of a closed patch. So groups
// that are closed by themselves stay apart even where they touch, as do the pieces of an open surface.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "scene/shapes_3d.hpp"

namespace collide {

// For each group, the first one that it belongs with, which may be itself. Their corners index `vertices`.
std::vector<std::size_t> closed_together(std::span<const MeshData* const> groups, std::span<const Vec3> vertices);

}  // namespace collide
