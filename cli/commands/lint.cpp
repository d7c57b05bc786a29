#include "jobs/lint.hpp"

#include "commands/commands.hpp"

namespace collide::cli {
namespace {

// `a,b` stands for two codes, except in an id.
std::vector<std::string> split_codes(const std::vector<std::string>& lists) {
    std::vector<std::string> codes;
    for (std::string_view list : lists) {
        for (std::size_t comma = list.find(','); comma < list.find(':'); comma = list.find(',')) {
            codes.emplace_back(list.substr(0, comma));
            list.remove_prefix(comma + 1);
        }
        codes.emplace_back(list);
    }
    return codes;
}

}  // namespace

Command lint_command() {
    const auto flags = std::make_shared<LintJob>();
    LintOptions& lint = flags->options;
    const auto fail_on = [&least = flags->fail_on](const std::string& name) {
        least = name == "error" ? Severity::error : Severity::warning;
    };
    const Options options = {
        files_argument(flags->inputs),
        {"--fail-on", "SEVERITY", "Exit 1 on a finding of this severity or a worse one", fail_on, {"error", "warning"}},
        {"--select", "CODE", "Look only for these codes; repeatable", &lint.select},
        {"--ignore", "CODE[:ID]", "Leave out these codes, everywhere or on matching shapes; repeatable", &lint.ignore},
        {"--gap", "D", "The widest gap or step that is a slip (default: 1/16 of the smaller part, at most 1)",
         &lint.gap},
        {"--solids", "GLOB", "Look for gaps and steps between these layers too; repeatable", &lint.solids},
        target_option("Also report what baking for this engine would reject", lint.target),
        {"--pixels-per-meter", "N", "Box2D: scene units in a metre (default: 32)", &lint.pixels_per_meter},
    };
    const auto run = [flags, &lint](Reporter& reporter) {
        lint.select = split_codes(lint.select);
        lint.ignore = split_codes(lint.ignore);
        return run_lint(*flags, reporter);
    };
    return {"lint",
            "Find faults in the geometry",
            options + report_options(flags->reports, "table on a terminal, else json") + input_options(flags->inputs),
            {{"collide lint levels/*.tmx", "List crossings, slivers, copies, gaps and steps"},
             {"collide lint bodies.json --target box2d --fail-on error", "Fail if Box2D could not hold a shape"},
             {"collide lint level.tmx --ignore 'buried:Decor/*' --html lint.html", "See each finding in a picture"}},
            run};
}

}  // namespace collide::cli
