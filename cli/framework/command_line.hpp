// Turns the program's arguments into a chosen command with its options filled in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "framework/command.hpp"

namespace collide::cli {

// Options that every command takes.
struct GlobalFlags {
    unsigned threads = 0;
    std::string colour = "auto";
    bool quiet = false;
};

std::vector<Option> global_options(GlobalFlags& flags);

struct Invocation {
    const Command* command = nullptr;  // null if the help or the version was asked for
    std::string text;                  // that help or version
    GlobalFlags flags;
    std::vector<std::string> outputs;  // every path that an option says to write
};

std::string_view program_version();

// Throws Error with the code `usage`.
Invocation parse_command_line(const std::vector<Command>& commands, int argc, const char* const* argv);

}  // namespace collide::cli
