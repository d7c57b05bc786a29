// Faults in 3D geometry: meshes that do not close, edges that no solid could have, and parts without area or volume.
#pragma once

#include "rules/finding.hpp"

namespace collide {

// At most one finding of each code for the shape.
Findings find_solid_faults(const Scene& scene, std::size_t place);

}  // namespace collide
