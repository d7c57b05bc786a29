// A fault that is written once, in a prototype, and shows in every shape made from it.
#pragma once

#include "rules/finding.hpp"

namespace collide {

// Preparing a scene finds a crossing in only the first of the instances that it cuts alike. This adds the others'.
void spread_crossings(const Scene& scene, Findings& findings);

// Keeps the first instance's finding about its own form, and lists the other instances in its `repeats`. A prototype
// is a scene's own, a mesh that nodes share, a Tiled template, or the tile of a tile object.
void fold_instances(const Scene& scene, Findings& findings);

}  // namespace collide
