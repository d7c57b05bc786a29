// Replaces 3D shapes by convex hulls.
//
// A mesh is cut in its own frame, once for each stretch and tolerance that it is used with, however many shapes place
// it. A share is of the diagonal of the shape's bounds, along its own axes or the world's, whichever is less. A shape
// whose parts together pass the limit on pieces is cut again as one mesh.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "bake/baked_shape.hpp"
#include "bake/options.hpp"
#include "scene/scene.hpp"

namespace collide {

struct ConvexShape {
    std::vector<std::vector<Vec3>> hulls;  // in world coordinates
    ShapeReport report;
    double tolerance = 0;  // in scene units
};

// By the shape's index.
using ConvexShapes = std::map<std::size_t, ConvexShape>;

// Those of `shapes` that become hulls: none without `convex`, and no marker, which is not a collider.
ConvexShapes convex_shapes(const Scene& scene, std::span<const std::uint32_t> shapes, const BakeOptions& options);

}  // namespace collide
