// Work on a scene's shapes whose errors name the shape.
#pragma once

#include <span>

#include "bake/baked_shape.hpp"
#include "decompose/2d/cut.hpp"
#include "scene/scene.hpp"
#include "support/function_ref.hpp"

namespace collide {

// Runs `task`, and fills in the file, line and id of an Error that it throws.
void about_shape(const Scene& scene, std::size_t shape, FunctionRef<void()> task);

// The same for a task on several shapes. Its Error gives way to that of the first member to fail `alone`.
void about_members(const Scene& scene, std::span<const std::size_t> members, FunctionRef<void()> task,
                   FunctionRef<void(std::size_t)> alone);

// In parallel.
void for_each_shape(const Scene& scene, FunctionRef<void(std::size_t)> task);

// Sets the warnings and rejections of `baked`, which was made of `members` in world coordinates, each under the member
// at fault.
void blame_members(const Scene& scene, std::span<const std::size_t> members, BakedShape& baked);

// Throws Error at the shape that takes the scene past limits::kExpandedVertices.
void require_expansion_within_limit(const Scene& scene, CutCache& cache);

}  // namespace collide
