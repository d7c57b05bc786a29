#include "framework/command_line.hpp"

#include <charconv>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "framework/help.hpp"
#include "platform/paths.hpp"
#include "scene/limits.hpp"
#include "support/function_ref.hpp"
#include "support/input.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

std::string long_name(const Option& option) {
    return option.names.substr(option.names.rfind(',') + 1);
}

bool parse_whole_text(std::string_view text, double& value) {
    return parse_decimal(text, value);
}

bool parse_whole_text(std::string_view text, unsigned& value) {
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    return failure == std::errc() && end == text.data() + text.size();
}

template <class Number>
Number parse_number(const Option& option, const std::string& text) {
    Number value{};
    if (!parse_whole_text(text, value) || trimmed(text).starts_with('-')) {
        throw Error("usage", fmt::format("{} expects a {}number, 0 or more, not \"{}\"", long_name(option),
                                         std::is_integral_v<Number> ? "whole " : "", text));
    }
    return value;
}

std::string checked_choice(const Option& option, const std::string& text) {
    if (option.choices.empty()) return text;
    for (const std::string& choice : option.choices) {
        if (equal_ignoring_case(choice, text)) return choice;
    }
    const std::vector<std::string_view> choices(option.choices.begin(), option.choices.end());
    throw Error("usage", fmt::format("{} expects one of {}, not \"{}\"{}", long_name(option), fmt::join(choices, ", "),
                                     text, did_you_mean(text, choices)));
}

void store(const Option& option, const std::string& text) {
    std::visit(Overloaded{
                   [](bool* target) { *target = true; },
                   [](std::optional<bool>* target) { *target = true; },
                   [&](std::string* target) { *target = checked_choice(option, text); },
                   [&](std::vector<std::string>* target) { target->push_back(checked_choice(option, text)); },
                   [&](std::vector<Use>* target) {
                       target->push_back({option.names, text});
                   },
                   [&](const std::function<void(const std::string&)>& set) { set(checked_choice(option, text)); },
                   [&](unsigned* target) { *target = parse_number<unsigned>(option, text); },
                   [&](std::optional<unsigned>* target) { *target = parse_number<unsigned>(option, text); },
                   [&](auto* target) { *target = parse_number<double>(option, text); },
               },
               option.target);
}

// No shell of Windows expands a wildcard. One that matches nothing stays, for the reader to report.
void store_paths(const Option& option, const std::string& text) {
    const std::string path = with_forward_slashes(text);
    const bool is_list = std::holds_alternative<std::vector<std::string>*>(option.target);
    const bool expands = kWindowsPaths && is_list && path.find_first_of("*?") != std::string::npos;
    const std::vector<std::string> files = expands ? find_files("", windows_glob(path)) : std::vector<std::string>();
    if (files.empty()) store(option, path);
    for (const std::string& file : files) store(option, file);
}

void declare(CLI::App& app, const Option& option) {
    if (bool* const* flag = std::get_if<bool*>(&option.target)) {
        app.add_flag(option.names, **flag);
        return;
    }
    if (std::holds_alternative<std::optional<bool>*>(option.target)) {
        app.add_flag_callback(option.names, [&option] { store(option, {}); });
        return;
    }
    const CLI::callback_t store_all = [&option](const CLI::results_t& values) {
        for (const std::string& value : values)
            (option.value == "PATH" || option.value == "DIR" ? store_paths : store)(option, value);
        return true;
    };
    CLI::Option* declared = app.add_option(option.names, store_all);
    declared->required(option.required)->type_name(option.value);
    // Each use is then stored as it is met, which keeps their order.
    declared->trigger_on_parse(std::holds_alternative<std::vector<Use>*>(option.target));
    const bool is_list = std::holds_alternative<std::vector<std::string>*>(option.target);
    if (option.names.starts_with('-')) {
        declared->type_size(option.values_per_use)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    } else if (is_list) {
        declared->expected(1, -1)->allow_extra_args();
    }
}

[[noreturn]] void reject_argument(const Command& command, const Options& options, const std::string& argument) {
    if (!argument.starts_with('-') || argument == "-") {
        throw Error("usage", fmt::format("unexpected argument \"{}\"; see collide {} --help", argument, command.name));
    }
    std::vector<std::string> names;
    names.reserve(options.size());
    for (const Option& option : options) names.push_back(long_name(option));
    const std::string name = argument.substr(0, argument.find('='));
    const std::string hint = did_you_mean(name, std::vector<std::string_view>(names.begin(), names.end()));
    throw Error("usage", fmt::format("unknown option {}{}", name,
                                     hint.empty() ? fmt::format("; see collide {} --help", command.name) : hint));
}

const Command& find_command(const std::vector<Command>& commands, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Command& command : commands) {
        if (command.name == name) return command;
        names.emplace_back(command.name);
    }
    const std::string hint = did_you_mean(name, names);
    throw Error("usage",
                fmt::format("expected a command first ({}), not \"{}\"{}", fmt::join(names, ", "), name, hint));
}

}  // namespace

Options operator+(Options first, const Options& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Options grouped(const std::string& heading, Options options) {
    for (Option& option : options) option.group = heading;
    return options;
}

Options global_options(GlobalFlags& flags) {
    const Options options = {
        {"-j,--threads", "N", "Use at most N threads (default: one per core)", &flags.threads},
        {"--color", "WHEN", "Colour the output; auto respects NO_COLOR", &flags.colour, {"auto", "always", "never"}},
        {"-q,--quiet", "", "Print only errors on standard error", &flags.quiet},
    };
    return grouped("Every command", options);
}

std::string_view program_version() {
    return COLLIDE_VERSION;
}

Invocation parse_command_line(const std::vector<Command>& commands, const std::vector<std::string>& arguments) {
    if (arguments.size() < 2) throw Error("usage", "expected a command; see collide --help");
    Invocation invocation;
    const std::string_view first = arguments[1];
    if (first == "--version" || first == "-V") return {.text = fmt::format("collide {}\n", program_version())};
    if (first == "--help" || first == "-h" || (first == "help" && arguments.size() == 2))
        return {.text = program_help(commands)};

    const Command& command = find_command(commands, arguments[first == "help" ? 2 : 1]);
    const Options options = command.options + global_options(invocation.flags);
    if (first == "help") return {.text = command_help(command, options)};

    CLI::App app;
    app.allow_extras();
    for (const Option& option : options) declare(app, option);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend() - 2));  // CLI11 takes them backwards
    } catch (const CLI::CallForHelp&) {
        return {.text = command_help(command, options)};
    } catch (const CLI::ParseError& error) {
        throw Error("usage", fmt::format("{}; see collide {} --help", error.what(), command.name));
    }
    for (const std::string& argument : app.remaining()) {
        if (argument != "--") reject_argument(command, options, argument);
    }
    if (invocation.flags.threads > limits::kThreads)
        throw Error("usage", fmt::format("--threads expects at most {}", limits::kThreads));
    invocation.command = &command;
    return invocation;
}

}  // namespace collide::cli
