// Scripts that complete commands, options, choices and paths. `shared` are the options that every command takes.
#pragma once

#include <string>
#include <vector>

#include "framework/command.hpp"

namespace collide::cli {

std::string bash_completions(const std::vector<Command>& commands, const std::vector<Option>& shared);
std::string zsh_completions(const std::vector<Command>& commands, const std::vector<Option>& shared);
std::string fish_completions(const std::vector<Command>& commands, const std::vector<Option>& shared);

}  // namespace collide::cli
