#include "framework/manual.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "framework/command_line.hpp"
#include "framework/help.hpp"
#include "framework/inputs.hpp"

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

std::string roff_options(const std::vector<Option>& options) {
    std::string out;
    for (const Option& option : options)
        out += ".TP\n.B\n" + roff_line(option_synopsis(option)) + roff_line(option_description(option));
    return out;
}

std::string roff_command(const Command& command, const std::vector<Option>& input_options) {
    std::vector<Option> own = command.options;
    std::erase_if(own, [&](const Option& option) {
        return std::any_of(input_options.begin(), input_options.end(), [&](const Option& input) {
            return input.names == option.names && input.help == option.help;
        });
    });
    std::string out = ".SS\n" + roff_line(usage_line(command)) + roff_line(command.summary + '.');
    if (own.size() + input_options.size() == command.options.size()) {
        out += "It takes the input options below.\n";
    } else {
        own = command.options;
    }
    out += roff_options(own);
    for (const Example& example : command.examples)
        out += ".PP\n" + roff_line(example.purpose + ':') + ".RS 4\n.EX\n" + roff_line(example.command) + ".EE\n.RE\n";
    return out;
}

}  // namespace

std::string manual_page(const std::vector<Command>& commands, const std::vector<Option>& shared) {
    InputFlags unused;
    std::vector<Option> input_options;
    add_input_options(input_options, unused);
    std::string out =
        fmt::format(".TH COLLIDE 1 \"\" \"collide {}\" \"User Commands\"\n{}", program_version(), kManualOpening);
    for (const Command& command : commands) out += roff_command(command, input_options);
    out += ".SH INPUT OPTIONS\n" + roff_options(input_options);
    out += ".SH OPTIONS OF EVERY COMMAND\n" + roff_options(shared);
    return out.append(kManualClosing);
}

}  // namespace collide::cli
