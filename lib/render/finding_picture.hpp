// A close-up of one finding: its shapes before and after, over their surroundings.
#pragma once

#include <optional>

#include "render/picture.hpp"
#include "rules/results.hpp"

namespace collide {

// Nothing if the finding names no shape that has geometry.
std::optional<Picture> finding_picture(const CheckResult& check, const Finding& finding);

}  // namespace collide
