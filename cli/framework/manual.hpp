// collide(1), in roff.
#pragma once

#include <string>
#include <vector>

#include "framework/command.hpp"

namespace collide::cli {

// `shared` are the options that every command takes.
std::string manual_page(const std::vector<Command>& commands, const std::vector<Option>& shared);

}  // namespace collide::cli
