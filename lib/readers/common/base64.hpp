// Bytes that a file holds as base64.
#pragma once

#include <string>
#include <string_view>

#include "support/location.hpp"

namespace collide {

// White space is skipped. Throws `code` at `place`.
std::string decode_base64(std::string_view text, const SourceLocation& place, const char* code = "bad-tile-data");

}  // namespace collide
