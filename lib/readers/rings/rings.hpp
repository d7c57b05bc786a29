// A list of rings, the outline first, or one ring alone.
#pragma once

#include "readers/format.hpp"

namespace collide {

Evidence recognise_rings(const JsonInput& input);
Scene read_rings(const JsonValue& root, const Source& source);

}  // namespace collide
