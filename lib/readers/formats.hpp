// Telling the formats apart, and handing each document to its reader.
#pragma once

#include "readers/format.hpp"

namespace collide {

// By its first four bytes. Godot's files start with a bracket too.
bool is_json_input(std::string_view text);

// Moves past the JSON document at the cursor. Nothing if its end cannot be found.
std::optional<JsonOutline> outline_document(JsonCursor& cursor);

// One document of any JSON format. Its ids are not yet known to be unique.
Scene read_json_document(JsonOutline outline, const Source& source);

// Turns a file's bytes into UTF-8, unless they are those of a binary format.
void decode_input(Bytes& bytes, const std::string& name);

// A decoded file of any format that must hold one scene.
Scene read_only_scene(Bytes bytes, const Source& source);

}  // namespace collide
