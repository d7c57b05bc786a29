// Faults in 3D geometry: meshes that do not close, edges that no closed mesh could have, and parts without area or
// volume.
#pragma once

#include "rules/finding.hpp"

namespace collide {

// At most one finding of each code for the shape.
Findings find_faults_3d(const Scene& scene, std::size_t index);

}  // namespace collide
