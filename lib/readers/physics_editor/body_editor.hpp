// The JSON of libGDX's Physics Body Editor. Its unit is the width of a body's image, from the image's bottom left
// corner with y up. Bodies are definitions that share an origin, so each gets a space of its own.
#pragma once

#include "readers/format.hpp"

namespace collide {

Evidence recognise_body_editor(const JsonInput& input);
Scene read_body_editor(const JsonValue& root, const Source& source);

}  // namespace collide
