// Tile data that an editor wrote as base64.
#pragma once

#include <string>
#include <string_view>

#include "support/location.hpp"

namespace collide {

// White space is skipped. Throws `bad-tile-data` at `place`.
std::string decode_base64(std::string_view text, const SourceLocation& place);

}  // namespace collide
