// What the commands say of themselves: the help, the manual page and the shells' completions.
#pragma once

#include <string>
#include <vector>

#include "framework/command_line.hpp"

namespace collide::cli {

// "collide check [OPTIONS] FILE..."
std::string usage_line(const Command& command);

// "-o, --output PATH"
std::string option_synopsis(const Option& option);

// The option's help, with its choices.
std::string option_description(const Option& option);

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command, const Options& options);

// collide(1), in roff. `shared` are the options that every command takes.
std::string manual_page(const std::vector<Command>& commands, const Options& shared);

std::string bash_completions(const std::vector<Command>& commands, const Options& shared);
std::string zsh_completions(const std::vector<Command>& commands, const Options& shared);
std::string fish_completions(const std::vector<Command>& commands, const Options& shared);

}  // namespace collide::cli
