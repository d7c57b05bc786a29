#include "jobs/diff.hpp"

#include "commands/commands.hpp"

namespace collide::cli {

Command diff_command() {
    const auto flags = std::make_shared<DiffJob>();
    std::vector<std::string>& files = flags->inputs.files;
    const Options options = {
        {"OLD",
         "PATH",
         "A scene, an editor file or a snapshot; REV:PATH is one in Git, and - standard input",
         &files[0],
         {},
         true},
        {"NEW", "PATH", "The same, in any format", &files[1], {}, true},
        {"--tolerance", "D", "How far a shape may stray and still be the same (default: 0.001)", &flags->tolerance},
        {"--no-contacts", "", "Compare the shapes alone, and not which of them meet", &flags->no_contacts},
    };
    return {
        "diff",
        "Say how the shapes and contacts of two files differ",
        options + report_options(flags->reports, "table") + input_options(flags->inputs),
        {{"collide diff old.tmx new.tmx", "List what appeared, vanished, moved or grew"},
         {"collide diff HEAD:maps/a.tmx maps/a.tmx --html diff.html", "Draw what has changed since the last commit"}},
        [flags](Reporter& reporter) { return run_diff(*flags, reporter); }};
}

}  // namespace collide::cli
