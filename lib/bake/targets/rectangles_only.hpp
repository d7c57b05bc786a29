// For a target that holds only upright rectangles.
#pragma once

#include <optional>

#include "bake/options.hpp"
#include "decompose/2d/flatten.hpp"

namespace collide {

// Takes out of `flat`, which is in world coordinates, whatever cannot be cut into such rectangles, and says what the
// first of those was. It comes before uniting, or a slope would take the floor under it along.
std::optional<Diagnostic> keep_only_rectangles(Flattened& flat, const Target& target);

}  // namespace collide
