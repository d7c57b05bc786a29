// Names for files that are called after values from an input, and must be safe on every system.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace collide {

// For the empty value.
inline constexpr std::string_view kNoValueName = "_none";

// Without an extension. A value that some system, URL or makefile would misread has its odd characters replaced by `_`
// and its length cut, and gets `-` and a checksum. So do values that differ only in the case of ASCII letters.
std::vector<std::string> file_names_for(std::span<const std::string> values);

}  // namespace collide
