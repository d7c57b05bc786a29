// The JSON that Aseprite exports.
#pragma once

#include "readers/format.hpp"

namespace collide {

Evidence recognise_aseprite(const JsonInput& input);
Scene read_aseprite(const JsonValue& root, const Source& source);

}  // namespace collide
