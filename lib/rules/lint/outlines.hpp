// Slips of the hand in 2D outlines. `gap` is the widest that counts; by default it follows the size of the parts.
#pragma once

#include <optional>

#include "rules/finding.hpp"
#include "rules/prepared_scene.hpp"

namespace collide {

// A rectangle or an ellipse that was read as a segment. At most one for the shape.
Findings find_collapsed(const Scene& scene, std::size_t index);

// An area that is far longer than it is wide. At most one for the shape.
Findings find_slivers(const Scene& scene, std::size_t index, std::optional<double> gap);

// Gaps and steps in the boundary of the union of `solids`, so one that another solid covers is not found. A gap is two
// edges that face each other; a step is a short edge between two that run the same way. Only those between two parts
// or tiles count, since within one polygon they were drawn. One finding for each code and pair of shapes.
Findings find_bad_joints(const Scene& scene, const ShapeIndices& solids, std::optional<double> gap);

}  // namespace collide
