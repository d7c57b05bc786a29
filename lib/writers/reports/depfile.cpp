#include "writers/reports/depfile.hpp"

#include <fmt/core.h>

namespace collide {
namespace {

bool has_any_of(std::string_view path, std::string_view signs) {
    return path.find_first_of(signs) != std::string_view::npos;
}

// Ninja 1.11 ends a name at each of these, and has no escape for them.
bool ninja_can_read(std::string_view path) {
    return !has_any_of(path, "'\"&;|*?<>^`\t") && !path.ends_with('\\');
}

// `a(b)` is a member of an archive, and a backslash is plain only before a plain character.
bool make_can_read(std::string_view path) {
    for (std::size_t at = path.find('\\'); at != std::string_view::npos; at = path.find('\\', at + 1)) {
        if (at + 1 == path.size() || has_any_of(path.substr(at + 1, 1), " #:;|%*?[\\")) return false;
    }
    return !has_any_of(path, "\t") && !(path.ends_with(')') && has_any_of(path, "("));
}

// Where the two disagree, a name is Ninja's unless Ninja could not read it anyway.
bool is_spelled_for_make(std::string_view path, BuildTool tool) {
    return tool == BuildTool::make || (tool == BuildTool::either && !ninja_can_read(path));
}

std::string depfile_name(std::string_view path, bool for_make, bool is_target) {
    const std::string_view escaped = !for_make ? " #:" : is_target ? " #:*?[;%" : " #:*?[;|";
    std::string out;
    for (const char letter : path) {
        if (letter == '\n' || letter == '\r')
            throw Error("usage", "--depfile cannot name a path that holds a line break");
        if (escaped.find(letter) != std::string_view::npos) out += '\\';
        if (letter == '$') out += '$';
        // Make looks for these two before it expands anything.
        out +=
            for_make && (letter == ';' || letter == '=') ? fmt::format("$(strip {})", letter) : std::string(1, letter);
    }
    // `&:` would mark grouped targets.
    return is_target && out.ends_with('&') ? out + ' ' : out;
}

std::string depfile_trouble(std::string_view path, BuildTool tool) {
    if (tool != BuildTool::ninja && !make_can_read(path)) return "Make cannot read this name in a depfile; rename it";
    if (tool != BuildTool::make && !ninja_can_read(path)) {
        return fmt::format("Ninja cannot read this name in a depfile, and will bake every time; rename it{}",
                           tool == BuildTool::either ? ", or give --depfile-for make" : "");
    }
    if (tool == BuildTool::either && depfile_name(path, true, true) != depfile_name(path, false, true))
        return "the depfile spells this name for Ninja, and Make cannot read it so; give --depfile-for make or ninja";
    return {};
}

}  // namespace

std::string depfile_rule(const std::string& output, std::span<const std::string> inputs, BuildTool tool) {
    std::string rule = depfile_name(output, is_spelled_for_make(output, tool), true) + ":";
    std::string empty_rules;
    for (const std::string& input : inputs) {
        if (input == "-") continue;
        const bool for_make = is_spelled_for_make(input, tool);
        rule += " " + depfile_name(input, for_make, false);
        empty_rules += depfile_name(input, for_make, true) + ":\n";
    }
    return rule + "\n" + empty_rules;
}

Diagnostics depfile_warnings(const std::string& output, std::span<const std::string> inputs, BuildTool tool) {
    Diagnostics warnings;
    const auto doubt = [&](const std::string& path) {
        const std::string trouble = depfile_trouble(path, tool);
        if (!trouble.empty()) warnings.push_back({.code = "depfile-name", .message = trouble, .file = path});
    };
    doubt(output);
    for (const std::string& input : inputs) doubt(input);
    return warnings;
}

}  // namespace collide
