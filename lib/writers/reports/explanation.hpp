// The output of `check --explain`.
#pragma once

#include <string>

#include "world/explanation.hpp"

namespace collide {

template <int D>
std::string explanation_text(const Explanation<D>& explanation, bool colour);

// One line.
template <int D>
std::string explanation_json(const Explanation<D>& explanation);

}  // namespace collide
