// Commands described as plain values. The parser, the help, the manual page and the shell completions are all made
// from these, and only one file has to compile CLI11.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "framework/console.hpp"

namespace collide::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitError = 2;

// An option's name and value, for options whose order among each other matters.
struct Use {
    std::string option;
    std::string value;
};

struct Option {
    // A bool is a switch. Numbers must be finite and not negative. A list is filled by repeating the option.
    using Target = std::variant<bool*, std::string*, double*, std::optional<double>*, unsigned*,
                                std::vector<std::string>*, std::vector<Use>*>;

    std::string names;  // "-o,--output", or "FILE" for a positional argument
    std::string value;  // how the help names the value: "PATH" and "DIR" complete as such
    std::string help;
    Target target;
    std::vector<std::string> choices = {};  // if given, the only values allowed
    bool required = false;
    int values_per_use = 1;  // 2 for `--explain A B`
};

struct Example {
    std::string command;
    std::string purpose;
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;  // their targets live in state that `run` owns
    std::vector<Example> examples;
    // Returns kExitDone or kExitCheckFailed. An error, thrown or reported to the console, makes the status kExitError.
    std::function<int(Console&)> run;
};

}  // namespace collide::cli
