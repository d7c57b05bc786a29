// One function, and one file, for each command.
#pragma once

#include <vector>

#include "command.hpp"

namespace collide::cli {

// In the order that the help lists them.
inline std::vector<Command> all_commands() {
    return {};
}

}  // namespace collide::cli
