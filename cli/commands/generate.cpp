#include "commands/commands.hpp"
#include "framework/help.hpp"

namespace collide::cli {
namespace {

std::string generated_text(const std::string& what) {
    const std::vector<Command> commands = all_commands();
    GlobalFlags unused;
    Options shared = global_options(unused);
    shared.push_back({"-h,--help", "", "Print the command's help", &unused.quiet});
    if (what == "man") return manual_page(commands, shared);
    return (what == "bash" ? bash_completions : what == "zsh" ? zsh_completions : fish_completions)(commands, shared);
}

}  // namespace

Command generate_command() {
    struct Flags {
        std::string what;
        std::string output;
    };
    const auto flags = std::make_shared<Flags>();
    return {"generate",
            "Print the manual page, or a shell's completions",
            {{"WHAT", "WHAT", "What to print", &flags->what, {"man", "bash", "zsh", "fish"}, true},
             output_option(flags->output)},
            {{"source <(collide generate bash)", "Complete commands and options in this shell"},
             {"collide generate man | man -l -", "Read the manual without installing it"}},
            [flags](Reporter&) {
                write_only_output(flags->output, generated_text(flags->what));
                return true;
            }};
}

}  // namespace collide::cli
