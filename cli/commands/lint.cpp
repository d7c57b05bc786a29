#include "rules/lint/lint.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include "commands/commands.hpp"
#include "framework/inputs.hpp"
#include "framework/result_outputs.hpp"
#include "writers/engines/targets.hpp"

namespace collide::cli {
namespace {

struct LintFlags {
    std::vector<std::string> files;
    InputFlags input;
    ResultFlags results;
    LintOptions options;
    std::string target = "scene";
    std::string fail_on;
};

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

// So that a dashboard does not show a run as clean when a file was refused.
void add_unread_files(const std::vector<std::string>& files, Results& results) {
    std::set<std::string> seen;
    for (const CheckResult& check : results.checks) seen.insert(check.file);
    for (const std::string& file : files) {
        if (!seen.insert(file).second) continue;
        const Finding finding = file_finding(file, "read-failed", "the file was refused; standard error says why");
        results.checks.push_back({"lint", file, "lint", Verdict::error, {finding}});
    }
}

int run_lint(const LintFlags& flags, Console& console) {
    LintOptions options = flags.options;
    options.select = split_codes(options.select);
    options.ignore = split_codes(options.ignore);
    options.target = target_named(flags.target);
    validate(options);
    ResultOutputs outputs(flags.results, ResultsFormat::json, console);
    Results results{RunKind::lint};
    bool failed = false;
    for_each_scene(flags.files, flags.input, console, [&](Scene&& scene) {
        if (!accept_warnings(scene.warnings, flags.input, console)) return;
        const std::unique_ptr<const PreparedScene> asset = PreparedScene::prepare(std::move(scene));
        CheckResult check{"lint", asset->scene().name, "lint", Verdict::passed, lint(*asset, options)};
        if (!check.findings.empty()) {
            const bool any_error =
                std::any_of(check.findings.begin(), check.findings.end(),
                            [](const Finding& finding) { return finding.diagnostic.severity == Severity::error; });
            if (any_error || flags.fail_on != "error") check.verdict = Verdict::failed;
            if (outputs.wants_pictures()) check.after = std::make_shared<const Snapshot>(take_snapshot(*asset));
        }
        if (!flags.fail_on.empty() && asset->scene().shapes.empty()) {
            check.verdict = Verdict::failed;
            check.findings = {file_finding(check.file, "nothing-tested", "there are no shapes")};
        }
        failed = failed || (check.verdict == Verdict::failed && !flags.fail_on.empty());
        results.checks.push_back(std::move(check));
    });
    // With nothing to say, the old report is worth more than an empty one.
    if (results.checks.empty()) return kExitDone;
    add_unread_files(flags.files, results);
    outputs.write(results);
    return failed ? kExitCheckFailed : kExitDone;
}

}  // namespace

Command lint_command() {
    const auto flags = std::make_shared<LintFlags>();
    LintOptions& lint = flags->options;
    std::vector<Option> options = {
        files_argument(flags->files),
        {"--fail-on",
         "SEVERITY",
         "Exit 1 on a finding of this severity or a worse one",
         &flags->fail_on,
         {"error", "warning"}},
        {"--select", "CODE", "Look only for these codes; repeatable", &lint.select},
        {"--ignore", "CODE[:ID]", "Leave out these codes, everywhere or on matching shapes; repeatable", &lint.ignore},
        {"--gap", "D", "The widest gap or step that is a slip (default: 1/16 of the smaller part, at most 1)",
         &lint.gap},
        {"--solids", "GLOB", "Look for gaps and steps between these layers too; repeatable", &lint.solids},
        {"--target", "NAME", "Also report what baking for this engine would reject", &flags->target, target_names()},
        {"--pixels-per-meter", "N", "Box2D: scene units in a metre (default: 32)", &lint.pixels_per_meter},
    };
    add_result_options(options, flags->results, "table on a terminal, else json");
    add_input_options(options, flags->input);
    return {"lint",
            "Find faults in the geometry",
            options,
            {{"collide lint levels/*.tmx", "List crossings, slivers, copies, gaps and steps"},
             {"collide lint bodies.json --target box2d --fail-on error", "Fail if Box2D could not hold a shape"},
             {"collide lint level.tmx --ignore 'buried:Decor/*' --html lint.html", "See each finding in a picture"}},
            [flags](Console& console) { return run_lint(*flags, console); }};
}

}  // namespace collide::cli
