// The text of --help.
#pragma once

#include <string>
#include <vector>

#include "framework/command.hpp"

namespace collide::cli {

// "collide check [OPTIONS] FILE..."
std::string usage_line(const Command& command);

// "-o, --output PATH"
std::string option_synopsis(const Option& option);

// The option's help, with its choices.
std::string option_description(const Option& option);

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command, const std::vector<Option>& options);

}  // namespace collide::cli
