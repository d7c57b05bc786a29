// Puts a part where a matrix says. A placement only scales, turns and moves, so a skewed part goes inside a compound:
// any matrix is a turn, then a scale and another turn (its singular values, by Jacobi's rotations). Files hold few
// digits, so a matrix that is within the share `slack` of having no skew, or an even scale, is taken to have none, or
// one.
#pragma once

#include <optional>

#include "scene/shapes_3d.hpp"

namespace collide {

// The matrix is `turn` after `scale` after `first_turn`.
struct MatrixFactors {
    std::optional<Transform3> first_turn;
    Vec3 scale;
    Transform3 turn;
};

// These give nothing if the matrix flattens everything.
std::optional<MatrixFactors> factors_of(const Transform3& transform, double slack);
std::optional<Part> placed_by_matrix(Geometry3 geometry, const Transform3& transform, double slack);

// Without the last few bits, so that a scale of 2 that went through a turn is 2 again.
double to_twelve_places(double value);

}  // namespace collide
