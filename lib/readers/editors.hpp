// The readers of other tools' files. Failures throw Error.
#pragma once

#include <string_view>

#include "json/value.hpp"
#include "readers/context.hpp"

namespace collide {

// A map, tileset, template or world, as XML or JSON.
Scene read_tiled(TextSpan text, const Source& source);

// A project, or a level saved apart from it.
Scene read_ldtk(const JsonValue& root, const Source& source);

Scene read_aseprite(const JsonValue& root, const Source& source);

// The Matter, Lime and P2 exports.
Scene read_physics_editor(const JsonValue& root, const Source& source);

// A list of rings, the outline first, or one ring alone.
Scene read_rings(const JsonValue& root, const Source& source);

}  // namespace collide
