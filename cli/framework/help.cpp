#include "framework/help.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace collide::cli {
namespace {

constexpr std::size_t kLineWidth = 100;

// `term`, then `text` wrapped in a column that starts at `indent`.
std::string definition(const std::string& term, std::string_view text, std::size_t indent) {
    std::string out = "  " + term;
    out += out.size() + 2 > indent ? "\n" + std::string(indent, ' ') : std::string(indent - out.size(), ' ');
    while (text.size() > kLineWidth - indent) {
        const std::size_t space = text.rfind(' ', kLineWidth - indent);
        if (space == std::string_view::npos) break;
        out += fmt::format("{}\n{:{}}", text.substr(0, space), "", indent);
        text.remove_prefix(space + 1);
    }
    return out.append(text) + '\n';
}

}  // namespace

std::string option_synopsis(const Option& option) {
    if (!option.names.starts_with('-')) {
        return option.names + (std::holds_alternative<std::vector<std::string>*>(option.target) ? "..." : "");
    }
    std::string text = option.names;
    if (const std::size_t comma = text.find(','); comma != std::string::npos) text.insert(comma + 1, 1, ' ');
    return option.value.empty() ? text : text + ' ' + option.value;
}

std::string option_description(const Option& option) {
    return option.choices.empty() ? option.help : fmt::format("{} [{}]", option.help, fmt::join(option.choices, ", "));
}

std::string usage_line(const Command& command) {
    std::string line = "collide " + command.name + " [OPTIONS]";
    for (const Option& option : command.options) {
        if (option.names.starts_with('-')) continue;
        line += option.required ? " " + option_synopsis(option) : " [" + option_synopsis(option) + "]";
    }
    return line;
}

std::string program_help(const std::vector<Command>& commands) {
    std::string out =
        "collide finds contacts in game levels and hitboxes, bakes collision data and guards it in CI.\n\n"
        "Usage: collide COMMAND [OPTIONS] [FILE...]\n\nCommands:\n";
    for (const Command& command : commands) out += definition(command.name, command.summary, 15);
    out += "\nExamples:\n";
    for (const Command& command : commands) {
        if (!command.examples.empty()) out += "  " + command.examples.front().command + '\n';
    }
    return out +
           "\nExit status: 0 done; 1 a check you asked for failed; 2 bad usage, bad input or an I/O error.\n"
           "See collide COMMAND --help for a command's options, and collide --version for the version.\n";
}

std::string command_help(const Command& command, const Options& options) {
    constexpr std::size_t kIndent = 28;
    std::string out = fmt::format("{}.\n\nUsage: {}\n", command.summary, usage_line(command));
    std::vector<std::string> groups;
    for (const Option& option : options) {
        if (std::ranges::find(groups, option.group) == groups.end()) groups.push_back(option.group);
    }
    for (const std::string& group : groups) {
        out += group.empty() ? "\n" : '\n' + group + ":\n";
        for (const Option& option : options) {
            if (option.group == group) out += definition(option_synopsis(option), option_description(option), kIndent);
        }
    }
    out += definition("-h, --help", "Print this help", kIndent);
    if (!command.examples.empty()) out += "\nExamples:\n";
    for (const Example& example : command.examples)
        out += fmt::format("  # {}\n  {}\n", example.purpose, example.command);
    return out;
}

}  // namespace collide::cli
