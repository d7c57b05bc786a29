// Work on a scene's shapes whose errors name the shape.
#pragma once

#include "decompose/2d/cut.hpp"
#include "scene/scene.hpp"
#include "support/function_ref.hpp"

namespace collide {

// Runs `task`, and fills in the file, line and id of an Error that it throws.
void about_shape(const Scene& scene, std::size_t shape, FunctionRef<void()> task);

// In parallel.
void for_each_shape(const Scene& scene, FunctionRef<void(std::size_t)> task);

// Throws Error at the shape that takes the scene past limits::kExpandedVertices.
void require_expansion_within_limit(const Scene& scene, CutCache& cache);

}  // namespace collide
