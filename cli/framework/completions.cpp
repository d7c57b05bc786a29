#include <fmt/format.h>
#include <fmt/ranges.h>

#include "framework/help.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

bool is_positional(const Option& option) {
    return !option.names.starts_with('-');
}

bool takes_value(const Option& option) {
    return !std::holds_alternative<bool*>(option.target) &&
           !std::holds_alternative<std::optional<bool>*>(option.target);
}

bool is_repeatable(const Option& option) {
    return std::holds_alternative<std::vector<std::string>*>(option.target) ||
           std::holds_alternative<std::vector<Use>*>(option.target);
}

std::vector<std::string> names_of(const Option& option) {
    const std::size_t comma = option.names.find(',');
    if (comma == std::string::npos) return {option.names};
    return {option.names.substr(0, comma), option.names.substr(comma + 1)};
}

// Choices are plain words.
std::string choice_words(const Option& option) {
    return fmt::format("{}", fmt::join(option.choices, " "));
}

// ---- bash

constexpr std::string_view kBashScript = R"script(_collide() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=
    # bash splits --name=value into three words.
    [[ $word == = ]] && word=
    [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
    if ((COMP_CWORD == 1)) || [[ ${{COMP_WORDS[1]}} == help ]]; then
        words='{}'
    else
        case ${{COMP_WORDS[1]}},$before,$word in
{}        esac
    fi
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -F _collide collide
)script";

std::string bash_action(const Option& option) {
    if (option.value == "PATH") return "compopt -o default";
    if (option.value == "DIR") return "compopt -o dirnames";
    return fmt::format("words='{}'", choice_words(option));
}

std::string bash_cases(const std::string& command, const Options& options) {
    std::string cases;
    std::string positional;
    std::vector<std::string> all_names;
    for (const Option& option : options) {
        if (is_positional(option)) {
            positional = fmt::format("            {},*) {} ;;\n", command, bash_action(option));
            continue;
        }
        std::vector<std::string> patterns;
        for (const std::string& name : names_of(option)) {
            all_names.push_back(name);
            patterns.push_back(fmt::format("{},{},*", command, name));
        }
        if (takes_value(option))
            cases += fmt::format("            {}) {} ;;\n", fmt::join(patterns, " | "), bash_action(option));
    }
    return fmt::format("{}            {},*,-*) words='{}' ;;\n{}", cases, command, fmt::join(all_names, " "),
                       positional);
}

// ---- zsh

// It works both as an autoloaded function and when sourced.
constexpr std::string_view kZshScript = R"script(#compdef collide

_collide() {{
    local -a subcommands=(
{}    )
    if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
        [[ $PREFIX == -* ]] && compadd -- --help --version || _describe command subcommands
        return
    fi
    shift words
    ((CURRENT--))
    case $words[1] in
{}    esac
}}

if [[ $funcstack[1] == _collide ]]; then
    _collide "$@"
else
    compdef _collide collide
fi
)script";

std::string zsh_quoted(std::string_view text) {
    std::string out = "'";
    for (const char letter : text) out += letter == '\'' ? std::string_view("'\\''") : std::string_view(&letter, 1);
    return out + '\'';
}

std::string zsh_value(const Option& option) {
    const std::string action = option.value == "PATH"   ? "_files"
                               : option.value == "DIR"  ? "_files -/"
                               : option.choices.empty() ? " "
                                                        : '(' + choice_words(option) + ')';
    std::string out;
    for (int i = 0; takes_value(option) && i < option.values_per_use; ++i)
        out += ':' + backslashed(option.value, ":") + ':' + action;
    return out;
}

std::vector<std::string> zsh_specs(const Option& option) {
    if (is_positional(option)) return {(is_repeatable(option) ? "*" : "") + zsh_value(option)};
    const std::vector<std::string> names = names_of(option);
    const std::string use = is_repeatable(option) ? "*" : fmt::format("({})", fmt::join(names, " "));
    std::vector<std::string> specs;
    specs.reserve(names.size());
    for (const std::string& name : names) {
        const char* joint = !takes_value(option) ? "" : name.starts_with("--") ? "=" : "+";
        specs.push_back(
            fmt::format("{}{}{}[{}]{}", use, name, joint, backslashed(option.help, "[]\\"), zsh_value(option)));
    }
    return specs;
}

// ---- fish

std::string fish_quoted(std::string_view text) {
    return '\'' + backslashed(text, "'\\") + '\'';
}

std::string fish_line(const std::string& command, const Option& option) {
    std::string line = fmt::format("complete -c collide -n '__collide_command_is {}'", command);
    if (!is_positional(option)) {
        for (const std::string& name : names_of(option))
            line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        line += " -d " + fish_quoted(option.help) + (takes_value(option) ? " -r" : "");
    }
    if (takes_value(option)) line += option.value == "PATH" ? " -F" : " -f";
    if (option.value == "DIR") line += " -a '(__fish_complete_directories)'";
    if (!option.choices.empty()) line += " -a " + fish_quoted(choice_words(option));
    return line + '\n';
}

}  // namespace

std::string bash_completions(const std::vector<Command>& commands, const Options& shared) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + ' ';
        cases += bash_cases(command.name, command.options + shared);
    }
    return fmt::format(kBashScript, names + "--help --version", cases);
}

std::string zsh_completions(const std::vector<Command>& commands, const Options& shared) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += "        " + zsh_quoted(command.name + ':' + command.summary) + '\n';
        cases += "        " + command.name + ") _arguments -S";
        for (const Option& option : command.options + shared) {
            for (const std::string& spec : zsh_specs(option)) cases += " \\\n            " + zsh_quoted(spec);
        }
        cases += " ;;\n";
    }
    return fmt::format(kZshScript, names, cases);
}

std::string fish_completions(const std::vector<Command>& commands, const Options& shared) {
    std::string out =
        "function __collide_command_is\n"
        "    set -l words (commandline -opc)\n"
        "    contains -- \"$words[2]\" $argv\n"
        "end\n\n"
        "complete -c collide -f\n"
        "complete -c collide -n '__collide_command_is \"\"' -s h -l help -d 'Print the help'\n"
        "complete -c collide -n '__collide_command_is \"\"' -s V -l version -d 'Print the version'\n";
    for (const Command& command : commands) {
        out += fmt::format("\ncomplete -c collide -n '__collide_command_is \"\" help' -a {} -d {}\n", command.name,
                           fish_quoted(command.summary));
        for (const Option& option : command.options + shared) out += fish_line(command.name, option);
    }
    return out;
}

}  // namespace collide::cli
