// Commands described as plain values. The parser, the help, the manual page and the shell completions are all made
// from these, and only one file has to compile CLI11.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "jobs/batch.hpp"

namespace collide::cli {

// An option's name and value, for options whose order among each other matters.
struct Use {
    std::string option;
    std::string value;
};

struct Option {
    // A bool is a switch. Numbers must be finite and not negative. A list is filled by repeating the option.
    // A function is given the value.
    using Target = std::variant<bool*, std::optional<bool>*, std::string*, double*, std::optional<double>*, unsigned*,
                                std::optional<unsigned>*, std::vector<std::string>*, std::vector<Use>*,
                                std::function<void(const std::string&)>>;

    std::string names;  // "-o,--output", or "FILE" for a positional argument
    std::string value;  // how the help names the value: "PATH" and "DIR" complete as such
    std::string help;
    Target target = {};
    std::vector<std::string> choices = {};  // if given, the only values allowed
    bool required = false;
    int values_per_use = 1;  // 2 for `--explain A B`
    std::string group = {};  // its heading in the help; empty for a command's main options
};

using Options = std::vector<Option>;

Options operator+(Options first, const Options& second);
Options grouped(const std::string& heading, Options options);

struct Example {
    std::string command;
    std::string purpose;
};

struct Command {
    std::string name;
    std::string summary;
    Options options;  // their targets live in state that `run` owns
    std::vector<Example> examples;
    // False if a check failed, which is exit status 1. An error, thrown or reported, makes it 2.
    std::function<bool(Reporter&)> run;
};

// Options that every command takes.
struct GlobalFlags {
    unsigned threads = 0;
    std::string colour = "auto";
    bool quiet = false;
};

Options global_options(GlobalFlags& flags);

struct Invocation {
    const Command* command = nullptr;  // null if the help or the version was asked for
    std::string text;                  // that help or version
    GlobalFlags flags;
};

std::string_view program_version();

// Throws Error with the code `usage`.
Invocation parse_command_line(const std::vector<Command>& commands, const std::vector<std::string>& arguments);

}  // namespace collide::cli
