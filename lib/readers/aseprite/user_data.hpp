// The user data that Aseprite keeps with a slice, a layer or a cel.
#pragma once

#include "readers/aseprite/field_reader.hpp"
#include "readers/editor_scene.hpp"

namespace collide::aseprite {

// Adds the chunk's text as `data`, and the user's own properties; those of extensions are left out. If it throws, what
// came before the fault has been added.
void read_user_data(FieldReader chunk, Properties& properties);

}  // namespace collide::aseprite
