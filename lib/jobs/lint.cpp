#include "jobs/lint.hpp"

#include <algorithm>

#include "rules/lint/godot_faults.hpp"
#include "rules/lint/prototypes.hpp"

namespace collide {
namespace {

// Most of a Godot project's files, such as its menus, have no shapes, and no glob can tell them from the rest.
bool may_have_no_shapes(const std::string& file) {
    return file.ends_with(".tscn") || file.ends_with(".tres");
}

void fail_as_empty(CheckResult& check) {
    check.verdict = Verdict::failed;
    check.findings.push_back(file_finding(check.file, "nothing-tested", "there are no shapes"));
}

CheckResult lint_scene(Scene scene, const LintJob& job, RepeatFilter& repeats, bool pictures) {
    const std::unique_ptr<const PreparedScene> prepared = PreparedScene::prepare(std::move(scene));
    CheckResult check{"lint", prepared->scene().name, "lint", Verdict::passed, lint(*prepared, job.options)};
    repeats.drop_repeats(prepared->scene(), check.findings);
    fold_instances(prepared->scene(), check.findings);
    if (!check.findings.empty()) {
        const auto is_error = [](const Finding& finding) { return finding.diagnostic.severity == Severity::error; };
        if (job.fail_on != Severity::error || std::any_of(check.findings.begin(), check.findings.end(), is_error))
            check.verdict = Verdict::failed;
        if (pictures) check.after = std::make_shared<const Snapshot>(take_snapshot(*prepared));
    }
    if (job.fail_on && prepared->scene().shapes.empty() && !may_have_no_shapes(check.file)) fail_as_empty(check);
    return check;
}

// Sets `failed` if a finding is as severe as the job's `fail_on`.
Results lint_inputs(const LintJob& job, Reports& reports, Outputs& outputs, Reporter& reporter, bool& failed) {
    validate(job.options);
    Batch batch(job.inputs, reporter, &outputs);
    Results results{RunKind::lint};
    bool has_refused = false;
    const auto add = [&](CheckResult check) {
        has_refused = has_refused || check.verdict == Verdict::error;
        failed = failed || (job.fail_on && check.verdict == Verdict::failed);
        if (!batch.is_live() || reports.write_early(check)) results.checks.push_back(std::move(check));
    };
    LintJob with_files = job;
    with_files.options.godot_files = batch.read_options().godot_files;
    RepeatFilter repeats;
    bool has_shapes = false;
    // A dashboard must not show a run as clean when a file was refused.
    const auto refuse = [&](const std::string& file, const Diagnostic& error) {
        add({"lint", file, "lint", Verdict::error, {{error}}});
    };
    const auto on_scene = [&](Scene&& scene) {
        Diagnostics warnings = scene.warnings;
        std::erase_if(warnings, is_inert_shape);
        Diagnostics said;
        const bool accepted = batch.accept(warnings, &said);
        reporter.report(said);
        if (!accepted) {
            const auto is_error = [](const Diagnostic& warning) { return warning.severity == Severity::error; };
            return refuse(scene.name, *std::find_if(said.begin(), said.end(), is_error));
        }
        if (reports.wants_pictures()) results.notes.insert(results.notes.end(), warnings.begin(), warnings.end());
        has_shapes = has_shapes || !scene.shapes.empty();
        add(lint_scene(std::move(scene), with_files, repeats, reports.wants_pictures()));
    };
    batch.for_each_scene(on_scene, refuse);
    for (CheckResult& check : results.checks) {
        if (!job.fail_on || has_shapes || check.verdict == Verdict::error || !may_have_no_shapes(check.file)) continue;
        fail_as_empty(check);
        failed = true;
    }
    if (reporter.had_errors() && !has_refused) {
        const std::string& file = job.inputs.files[0];
        refuse(file, Error("read-failed", "the run had an error; standard error says which", file).diagnostic());
    }
    return results;
}

}  // namespace

bool run_lint(const LintJob& job, Reporter& reporter) {
    Outputs outputs;
    protect_inputs(job.inputs, outputs);
    Reports reports(job.reports, ResultsFormat::json, outputs, reporter, job.fail_on || !has_live_input(job.inputs));
    bool failed = false;
    reports.write_outcome(RunKind::lint, job.inputs.files,
                          [&] { return lint_inputs(job, reports, outputs, reporter, failed); });
    return !failed;
}

}  // namespace collide
