// Legacy encodings, as far as the system knows them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace collide {

// Nothing if the system does not know the encoding, or the text is not in it.
std::optional<std::string> convert_to_utf8(std::string_view text, const std::string& encoding);

}  // namespace collide
