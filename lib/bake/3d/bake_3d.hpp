// Baking a 3D scene: placing, fitting or cutting into hulls, and merging.
#pragma once

#include "bake/bake.hpp"

namespace collide {

// The reports' areas are volumes. Throws Error for an option that has no meaning in 3D.
Baked bake_3d(const Scene& scene, const BakeOptions& options);

}  // namespace collide
