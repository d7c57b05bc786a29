#include <fmt/core.h>

#include "framework/flags.hpp"
#include "framework/help.hpp"

namespace collide::cli {
namespace {

constexpr std::string_view kManualOpening = R"(.nh
.ad l
.SH NAME
collide \- find contacts in game levels and hitboxes, bake collision data and guard it in CI
.SH SYNOPSIS
.B collide
.I COMMAND
.RI [ OPTIONS ]
.RI [ FILE ...]
.br
.B collide \-\-help
|
.B \-\-version
.SH DESCRIPTION
.B collide
reads scenes and the files of level and sprite editors, and detects their format from their content.
A
.I FILE
of
.B \-
is standard input, which may hold several scenes.
Results go to standard output; errors, warnings and progress go to standard error.
The same input and options give the same bytes whatever the number of threads.
.SH COMMANDS
)";

constexpr std::string_view kManualClosing = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A check that was asked for failed.
.TP
.B 2
Bad usage, bad input, or an error in reading or writing.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off, unless
.B \-\-color always
is given.
.SH SEE ALSO
The full manual is installed in
.IR share/doc/collide ,
and the JSON Schemas in
.IR share/collide .
)";

// One line that roff prints as it is, so that it can be copied into a shell.
std::string roff_line(std::string_view text) {
    std::string out = "\\&";
    for (const char letter : text) {
        switch (letter) {
            case '\\': out += "\\e"; break;
            case '-': out += "\\-"; break;
            case '\'': out += "\\(aq"; break;
            case '`': out += "\\(ga"; break;
            default: out += letter;
        }
    }
    return out + '\n';
}

std::string roff_options(const Options& options) {
    std::string out;
    for (const Option& option : options)
        out += ".TP\n.B\n" + roff_line(option_synopsis(option)) + roff_line(option_description(option));
    return out;
}

std::string roff_command(const Command& command, const Options& reading) {
    // A command that takes the input options lists them last. Others may end with only the project's.
    const bool reads = command.options.size() >= reading.size() &&
                       (command.options.end() - std::ssize(reading))->names == reading.front().names;
    const Options own(command.options.begin(), command.options.end() - (reads ? std::ssize(reading) : 0));
    std::string out = ".SS\n" + roff_line(usage_line(command)) + roff_line(command.summary + '.');
    if (reads) out += "It takes the input options below.\n";
    out += roff_options(own);
    for (const Example& example : command.examples)
        out += ".PP\n" + roff_line(example.purpose + ':') + ".RS 4\n.EX\n" + roff_line(example.command) + ".EE\n.RE\n";
    return out;
}

}  // namespace

std::string manual_page(const std::vector<Command>& commands, const Options& shared) {
    Inputs unused;
    const Options reading = input_options(unused);
    std::string out =
        fmt::format(".TH COLLIDE 1 \"\" \"collide {}\" \"User Commands\"\n{}", program_version(), kManualOpening);
    for (const Command& command : commands) out += roff_command(command, reading);
    out += ".SH INPUT OPTIONS\n" + roff_options(reading);
    out += ".SH OPTIONS OF EVERY COMMAND\n" + roff_options(shared);
    return out.append(kManualClosing);
}

}  // namespace collide::cli
