#include "jobs/lint.hpp"

#include <algorithm>
#include <set>

namespace collide {
namespace {

CheckResult lint_scene(Scene scene, const LintJob& job, bool pictures) {
    const std::unique_ptr<const PreparedScene> prepared = PreparedScene::prepare(std::move(scene));
    CheckResult check{"lint", prepared->scene().name, "lint", Verdict::passed, lint(*prepared, job.options)};
    if (!check.findings.empty()) {
        const auto is_error = [](const Finding& finding) { return finding.diagnostic.severity == Severity::error; };
        if (job.fail_on != Severity::error || std::any_of(check.findings.begin(), check.findings.end(), is_error))
            check.verdict = Verdict::failed;
        if (pictures) check.after = std::make_shared<const Snapshot>(take_snapshot(*prepared));
    }
    if (job.fail_on && prepared->scene().shapes.empty()) {
        check.verdict = Verdict::failed;
        check.findings = {file_finding(check.file, "nothing-tested", "there are no shapes")};
    }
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
    batch.for_each_scene([&](Scene&& scene) {
        if (batch.accept(scene.warnings)) add(lint_scene(std::move(scene), job, reports.wants_pictures()));
    });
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
