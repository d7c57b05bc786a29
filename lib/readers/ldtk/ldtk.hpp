// An LDtk project, or a level saved apart from it.
#pragma once

#include "readers/format.hpp"

namespace collide {

Evidence recognise_ldtk(const JsonInput& input);
Scene read_ldtk(const JsonValue& root, const Source& source);

}  // namespace collide
