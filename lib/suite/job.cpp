#include "suite/job.hpp"

#include <algorithm>
#include <new>

#include <fmt/core.h>

#include "readers/options.hpp"
#include "scene/closing.hpp"
#include "suite/snapshot_file.hpp"
#include "support/output_file.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

class JobRun {
public:
    JobRun(const Suite& suite, const Job& job, const JobOptions& options)
        : test_(suite.tests[job.test]), job_(job), options_(options) {}

    JobResult run() {
        add_check("read", [&](CheckResult& check) { load(check); });
        if (!asset_) {
            result_.complete = false;
            if (result_.checks[0].verdict == Verdict::passed) result_.checks.clear();
            return std::move(result_);
        }
        result_.checks.clear();
        for (const SuiteRule& rule : test_.rules) {
            if (options_.exceptions_only && rule.exceptions.empty()) continue;
            add_check(rule.name, [&](CheckResult& check) { apply(rule, check); });
        }
        note_hollow_meshes();
        if (job_.owns_snapshot && !options_.exceptions_only) {
            add_check("snapshot", [&](CheckResult& check) { check_snapshot(check); });
        }
        if (options_.pictures) attach_geometry();
        return std::move(result_);
    }

private:
    void add_check(const std::string& name, FunctionRef<void(CheckResult&)> run_it) {
        CheckResult check{test_.name, job_.path, name};
        const auto give_up = [&](const Error& error) {
            check.verdict = Verdict::error;
            check.findings = {{error.diagnostic()}};
            result_.complete = false;
        };
        try {
            run_it(check);
            if (check.verdict == Verdict::passed && !check.findings.empty()) check.verdict = Verdict::failed;
        } catch (const Error& error) {
            if (error.diagnostic().code == "write-failed") throw;
            give_up(error);
        } catch (const std::bad_alloc&) {
            give_up({"out-of-memory", "there is not enough memory for this input", job_.path});
        }
        result_.checks.push_back(std::move(check));
    }

    // Leaves the asset null if there is nothing to go on with.
    void load(CheckResult& check) {
        result_.files_read = {job_.path, job_.snapshot};
        ReadOptions read = test_.read;
        read.projects = options_.projects;
        read.godot_files = options_.godot_files;
        read.on_reference = [&](const std::string& path) { result_.files_read.push_back(path); };
        Scene scene = read_scene(job_.path, read);
        for (const Diagnostic& warning : scene.warnings) {
            if (warning.severity == Severity::note && options_.pictures) result_.notes.push_back(warning);
            if (warning.severity != Severity::warning) continue;
            if (test_.strict) throw Error(warning);
            if (warning.code != "no-match" || test_.allow_empty) {
                result_.warnings.push_back(warning);
            } else {
                check.findings.push_back(file_finding(warning.file, kNothingTested, warning.message));
            }
        }
        if (test_.select && select_shapes(*test_.select, scene).empty()) {
            if (test_.select->allow_empty) return;
            check.findings.push_back(file_finding(job_.path, kNothingTested, explain_no_match(*test_.select, scene)));
        }
        if (!check.findings.empty()) return;
        if (test_.select) keep_shapes(*test_.select, scene);
        asset_ = PreparedScene::prepare(std::move(scene));
    }

    void note_hollow_meshes() {
        const Scene& scene = asset_->scene();
        if (scene.settings.dimensions != 3) return;
        std::vector<bool> is_tested(scene.shapes.size());
        for (const SuiteRule& entry : test_.rules) {
            const Rule& rule = entry.rule;
            const auto is_any = [&](const auto&... kinds) {
                return (std::holds_alternative<std::decay_t<decltype(kinds)>>(rule.spec) || ...);
            };
            if (!is_any(NoOverlap{}, NoContact{}, Clearance{}, MustTouch{}, MustOverlap{}, Inside{}, NoTunnelling{}))
                continue;
            for (const std::uint32_t index : select_shapes(rule.a, scene)) is_tested[index] = true;
            for (const std::uint32_t index : select_shapes(rule.b.value_or(rule.a), scene)) is_tested[index] = true;
        }
        const auto tested = [&](std::size_t index) -> bool { return is_tested[index]; };
        if (std::optional<Diagnostic> note = hollow_mesh_note(scene, tested, R"("close": true)"))
            result_.warnings.push_back(std::move(*note));
    }

    // One of several may well match nothing in some file, unless it is close to what would.
    void doubt_whats(const Selector& selector) {
        if (selector.whats.size() < 2) return;
        for (const std::string& what : selector.whats) {
            std::optional<Diagnostic> slip = unmatched_what(asset_->labels(), what);
            if (!slip) result_.matched.insert(what);
            if (!slip || suggest_match(what, asset_->labels().shapes()).empty()) continue;
            slip->file = job_.path;
            if (test_.strict) throw Error(*slip);
            result_.slips.emplace_back(what, std::move(*slip));
        }
    }

    void apply(const SuiteRule& rule, CheckResult& check) {
        Rule with_files = rule.rule;
        if (auto* options = std::get_if<LintOptions>(&with_files.spec)) options->godot_files = options_.godot_files;
        if (auto* fit = std::get_if<FitsSprite>(&with_files.spec)) fit->read.godot_files = options_.godot_files;
        check.findings = check_rule(with_files, *asset_);
        doubt_whats(rule.rule.a);
        if (rule.rule.b) doubt_whats(*rule.rule.b);
        if (const Walk* walk = walk_of(rule.rule.spec); walk != nullptr && walk->blockers) doubt_whats(*walk->blockers);
        check.excepted = drop_excepted(rule, job_.file, *asset_, check.findings, result_.exceptions);
    }

    const Snapshot& current() {
        if (!after_) after_ = std::make_shared<const Snapshot>(take_snapshot(*asset_, {.contacts = test_.contacts}));
        return *after_;
    }

    void check_snapshot(CheckResult& check) {
        if (current().shapes.empty() && !test_.allow_empty && (options_.update || !path_exists(job_.snapshot))) {
            check.findings = {file_finding(job_.path, kNothingTested, "there are no shapes to take a snapshot of")};
            return;
        }
        const std::string text = snapshot_text(current());
        if (file_holds(job_.snapshot, text)) return;
        check.findings = changes();
        if (check.findings.empty() || !options_.update) return;
        make_parent_folders(job_.snapshot);
        write_file(job_.snapshot, text);
        check.verdict = Verdict::updated;
        for (Finding& finding : check.findings) finding.diagnostic.severity = Severity::note;
    }

    Findings changes() {
        const auto written = [&] { return file_finding(job_.path, "snapshot-written", "wrote " + job_.snapshot); };
        if (!path_exists(job_.snapshot)) {
            return {options_.update ? written()
                                    : file_finding(job_.path, "snapshot-missing",
                                                   fmt::format("there is no snapshot at {}", job_.snapshot))};
        }
        try {
            before_ = std::make_shared<const Snapshot>(read_snapshot(job_.snapshot));
        } catch (const Error& error) {
            // Updating is how a merge conflict is settled, but it must not undo a newer version's work.
            if (!options_.update || error.diagnostic().code == kOtherVersion) throw;
            return {written()};
        }
        Findings findings = compare_snapshots(*before_, current(), test_.tolerance);
        if (test_.contacts && !before_->has_contacts && !options_.update) {
            findings.push_back(file_finding(
                job_.path, "snapshot-missing",
                fmt::format(R"({} has no contacts; accept them, or give the test "contacts": false)", job_.snapshot)));
        }
        if (findings.empty() && options_.update && test_.contacts != before_->has_contacts) return {written()};
        return findings;
    }

    void attach_geometry() {
        for (CheckResult& check : result_.checks) {
            if (check.findings.empty() || check.verdict == Verdict::error) continue;
            try {
                current();
            } catch (const Error&) {
                return;  // the finding stands without its picture
            }
            check.before = before_;
            check.after = after_;
        }
    }

    const SuiteTest& test_;
    const Job& job_;
    const JobOptions& options_;
    std::unique_ptr<const PreparedScene> asset_;
    std::shared_ptr<const Snapshot> before_;
    std::shared_ptr<const Snapshot> after_;
    JobResult result_;
};

}  // namespace

JobResult run_job(const Suite& suite, const Job& job, const JobOptions& options) {
    return JobRun(suite, job, options).run();
}

}  // namespace collide
