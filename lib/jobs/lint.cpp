#include "jobs/lint.hpp"

#include <algorithm>
#include <set>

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

}  // namespace

bool run_lint(const LintJob& job, Reporter& reporter) {
    validate(job.options);
    Batch batch(job.inputs, reporter);
    Reports reports(job.reports, ResultsFormat::json, batch.outputs(), reporter, job.fail_on || !batch.is_live());
    Results results{RunKind::lint};
    std::set<std::string> answered;
    bool failed = false;
    const auto add = [&](CheckResult check) {
        answered.insert(check.file);
        failed = failed || (job.fail_on && check.verdict == Verdict::failed);
        if (!batch.is_live() || reports.write_early(check)) results.checks.push_back(std::move(check));
    };
    LintJob with_files = job;
    with_files.options.godot_files = batch.read_options().godot_files;
    RepeatFilter repeats;
    bool has_shapes = false;
    batch.for_each_scene([&](Scene&& scene) {
        Diagnostics warnings = scene.warnings;
        std::erase_if(warnings, is_inert_shape);
        if (!batch.accept(warnings)) return;
        has_shapes = has_shapes || !scene.shapes.empty();
        add(lint_scene(std::move(scene), with_files, repeats, reports.wants_pictures()));
    });
    for (CheckResult& check : results.checks) {
        if (!job.fail_on || has_shapes || !may_have_no_shapes(check.file)) continue;
        fail_as_empty(check);
        failed = true;
    }
    // With nothing to say, the old report is worth more than an empty one.
    if (answered.empty()) return true;
    // A dashboard must not show a run as clean when a file was refused.
    for (const std::string& file : job.inputs.files) {
        const Finding finding = file_finding(file, "read-failed", "the file was refused; standard error says why");
        if (!answered.contains(file)) add({"lint", file, "lint", Verdict::error, {finding}});
    }
    reports.write(results);
    return !failed;
}

}  // namespace collide
