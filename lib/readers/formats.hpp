// Telling the formats apart, and handing each document to its reader.
#pragma once

#include "readers/format.hpp"

namespace collide {

// What a file's extension suggests: collision data, a picture, or an editor's own work, which no output may replace.
enum class FileUse : std::uint8_t { asset, art, editor };

// Matches the paths that have such an extension, in lower case.
std::string files_glob(FileUse use);

// Moves past the JSON document at the cursor. Nothing if its end cannot be found.
std::optional<JsonOutline> outline_document(JsonCursor& cursor);

// One document of any JSON format. Its ids are not yet known to be unique.
Scene read_json_document(JsonOutline outline, const Source& source);

// So many bytes of an input are enough for the next two.
inline constexpr std::size_t kSignatureBytes = 16;

// Godot's files start with a bracket too, and a binary file may.
bool is_json_input(std::string_view start);

// Whether it is JSON that decode_input would leave as it is.
bool can_read_as_it_arrives(std::string_view start);

// Turns a file's bytes into UTF-8, and JSON into what its editor meant, unless they are those of a binary format.
void decode_input(Bytes& bytes, const std::string& name);

// A decoded file of any format that must hold one scene.
Scene read_only_scene(Bytes bytes, const Source& source);

}  // namespace collide
