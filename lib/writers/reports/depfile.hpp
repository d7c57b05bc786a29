// Depfiles for Make and Ninja. The two read most names alike, but not those with such signs as `=`, `%` and `;`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "support/diagnostic.hpp"

namespace collide {

enum class BuildTool : std::uint8_t { either, make, ninja };

// A rule that makes `output` depend on `inputs`, and an empty one for each input so that removing it is no error.
// Throws Error for a name with a line break.
std::string depfile_rule(const std::string& output, std::span<const std::string> inputs, BuildTool tool);

// A warning for each name in that rule that the tool, or one of the two, will misread.
Diagnostics depfile_warnings(const std::string& output, std::span<const std::string> inputs, BuildTool tool);

}  // namespace collide
