// Text as UTF-8, however it was saved. Telling and converting encodings is RapidJSON's work. Failures throw Error.
#pragma once

#include <string>
#include <string_view>

#include "support/input.hpp"

namespace collide {

// Whether text that starts so is UTF-16 or UTF-32. Its first four bytes decide.
bool is_wide_text(std::string_view start);

// Drops a byte order mark, and converts UTF-16 and UTF-32 with or without one. Anything else is left as it is.
void decode_text(Bytes& bytes, const std::string& name);

// load_bytes, then decode_text.
std::string load_text(const std::string& path);

// Throws `bad-encoding` for the first line that is not UTF-8.
void require_utf8(std::string_view text, const std::string& name);

}  // namespace collide
