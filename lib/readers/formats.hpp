// Telling the formats apart, and handing each document to its reader.
#pragma once

#include "readers/context.hpp"
#include "readers/native/scene_reader.hpp"

namespace collide {

// Whether text that starts so is JSON, which alone may hold several documents.
bool starts_like_json(std::string_view text);

// One document of any JSON format. Its ids are not yet known to be unique.
Scene read_json_document(const JsonOutline& outline, const Source& source);

// A whole file that is not JSON. Text has been decoded.
Scene read_other_document(std::string_view bytes, const Source& source);

// A file of any format that must hold one scene.
Scene read_only_scene(Bytes bytes, const Source& source);

}  // namespace collide
