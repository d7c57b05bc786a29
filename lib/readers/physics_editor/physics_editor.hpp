// PhysicsEditor's Matter, Lime and P2 exports.
#pragma once

#include "readers/format.hpp"

namespace collide {

Evidence recognise_physics_editor(const JsonInput& input);
Scene read_physics_editor(const JsonValue& root, const Source& source);

}  // namespace collide
