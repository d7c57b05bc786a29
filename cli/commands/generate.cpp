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
    return printing_command({"generate",
                             "Print the manual page, or a shell's completions",
                             {{"WHAT", "WHAT", "What to print", {}, {"man", "bash", "zsh", "fish"}, true}},
                             {{"source <(collide generate bash)", "Complete commands and options in this shell"},
                              {"collide generate man | man -l -", "Read the manual without installing it"}}},
                            generated_text);
}

}  // namespace collide::cli
