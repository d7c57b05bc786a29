// A slip of the shell's completion must not turn a level, or its tileset, into a report.
#pragma once

#include <string>
#include <vector>

namespace collide::cli {

// Throws Error with the code `usage` if one of the outputs is an existing file that is also one of the inputs.
void refuse_replacing(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

}  // namespace collide::cli
