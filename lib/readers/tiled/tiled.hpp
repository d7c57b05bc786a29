// A Tiled map, tileset, template or world, as XML or JSON.
#pragma once

#include "readers/format.hpp"

namespace collide {

Evidence recognise_tiled(const JsonInput& input);
Scene read_tiled_json(const JsonValue& root, const Source& source);

bool looks_like_xml(std::string_view text);
Scene read_tiled_xml(std::string_view text, const Source& source);

}  // namespace collide
