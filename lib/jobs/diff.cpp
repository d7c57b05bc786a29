#include "jobs/diff.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "platform/paths.hpp"
#include "readers/project.hpp"
#include "suite/snapshot_file.hpp"
#include "support/input.hpp"
#include "support/paths.hpp"
#include "support/revision.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// One side of a comparison.
class Version {
public:
    // `REV:` alone stands for the other side's file in that revision.
    Version(const std::string& argument, const std::string& other) : path_(argument) {
        std::optional<RevisionPath> wanted = split_revision(argument);
        if (!wanted) return;
        if (wanted->path.empty()) {
            const std::optional<RevisionPath> of_other = split_revision(other);
            wanted->path = of_other ? of_other->path : root_of(other).empty() ? "./" + other : other;
        }
        revision_ = std::make_unique<Revision>(*wanted);
        path_ = revision_->file();
    }

    std::string working_file() const { return revision_ ? revision_->working_file() : path_; }

    // Null if --strict refuses the file.
    std::shared_ptr<Snapshot> load(const Version& other, const SnapshotOptions& options, const Batch& batch,
                                   Diagnostics& warnings) const try {
        // Git gives /dev/null for the missing side of an added or deleted file.
        if (path_ == "/dev/null") return std::make_shared<Snapshot>(Snapshot{path_});
        if (lower_case(path_).ends_with(kSnapshotExtension)) return std::make_shared<Snapshot>(read_snapshot(path_));
        const ReadOptions read = read_options(other, batch.read_options());
        Scene scene = read.base_dir.empty() || revision_ ? read_scene(path_, read)
                                                         : parse_scene(load_bytes(path_).view(), path_, read);
        for (Diagnostic& warning : scene.warnings) warning = spelled(std::move(warning));
        if (!batch.accept(scene.warnings, &warnings)) return nullptr;
        return std::make_shared<Snapshot>(take_snapshot(*PreparedScene::prepare(std::move(scene)), options));
    } catch (const Error& error) {
        throw Error(spelled(error.diagnostic()));
    }

    // No temporary path may reach a report.
    void spell_files(Snapshot& snapshot) const {
        if (!revision_) return;
        snapshot.file = revision_->spelled(snapshot.file);
        for (SnapshotShape& shape : snapshot.shapes) {
            shape.file = revision_->spelled(shape.file);
            for (ValueSource& source : shape.sources) source.file = revision_->spelled(source.file);
        }
    }

private:
    Diagnostic spelled(Diagnostic diagnostic) const {
        if (!revision_) return diagnostic;
        diagnostic.file = revision_->spelled(diagnostic.file);
        diagnostic.message = revision_->spelled(diagnostic.message);
        return diagnostic;
    }

    void fetch(const std::string& path) const {
        revision_->fetch(path);
        // Godot's files are found by an id in them, so all are looked into.
        if (path.ends_with("/project.godot")) revision_->fetch_all(folder_of(path), "*.{tscn,tres,import,uid}");
    }

    ReadOptions read_options(const Version& other, ReadOptions options) const {
        const auto is_known = [&](const std::string& path) {
            return options.projects && options.projects->options_for(path, options).in_project;
        };
        if (revision_) {
            options.on_reference = [this, protect = options.on_reference](const std::string& path) {
                fetch(path);
                protect(path);
            };
        }
        if (revision_ && options.projects && !options.projects->is_named()) {
            const auto of_revision = std::make_shared<Projects>("", "", options.on_reference);
            const std::shared_ptr<Projects> of_today = std::exchange(options.projects, of_revision);
            if (is_known(path_)) return options;
            options.projects = of_today;
        }
        // A difftool's copy of an old version lies in a temporary folder, away from its project.
        options.stands_for = is_known(working_file()) ? working_file() : other.working_file();
        return options;
    }

    std::string path_;
    std::unique_ptr<Revision> revision_;
};

bool is_named_after_file(const Snapshot& snapshot) {
    const std::string stem = stem_of(snapshot.file, "sprite");
    return std::all_of(snapshot.shapes.begin(), snapshot.shapes.end(), [&](const SnapshotShape& shape) {
        return shape.id == stem || shape.id.starts_with(stem + '/');
    });
}

// An image's shapes are named after its file, which two versions need not share.
void align_file_names(Snapshot& before, const Snapshot& after) {
    if (after.shapes.empty() || !is_named_after_file(before) || !is_named_after_file(after)) return;
    const std::string old_stem = stem_of(before.file, "sprite");
    const std::string new_stem = stem_of(after.file, "sprite");
    for (SnapshotShape& shape : before.shapes) {
        shape.id.replace(0, old_stem.size(), new_stem);
        if (shape.space == old_stem) shape.space = new_stem;
    }
}

Results compare_files(const DiffJob& job, Outputs& outputs, Reporter& reporter) {
    const std::string& old_file = job.inputs.files[0];
    const std::string& new_file = job.inputs.files[1];
    if (old_file == "-" && new_file == "-") throw Error("usage", "only one of the files can be standard input");
    const Batch batch(job.inputs, reporter, &outputs);
    const Version old(old_file, new_file);
    const Version now(new_file, old_file);
    Results results{RunKind::diff, old_file, {{"diff", new_file, "diff"}}};
    CheckResult& check = results.checks[0];
    const auto load = [&](const Version& version, const Version& other, bool contacts) {
        Diagnostics warnings;
        std::shared_ptr<Snapshot> snapshot = version.load(other, {contacts}, batch, warnings);
        reporter.report(warnings);
        for (const Diagnostic& warning : warnings) {
            if (warning.severity == Severity::error) {
                check.findings.push_back({warning});
            } else {
                results.warnings.push_back(warning);
            }
        }
        return snapshot;
    };
    const std::shared_ptr<Snapshot> before = load(old, now, !job.no_contacts);
    const std::shared_ptr<Snapshot> after = load(now, old, !job.no_contacts && before && before->has_contacts);
    if (!before || !after) {
        check.verdict = Verdict::error;
        return results;
    }
    if (job.no_contacts) before->has_contacts = false;
    align_file_names(*before, *after);
    old.spell_files(*before);
    now.spell_files(*after);
    check.findings = compare_snapshots(*before, *after, job.tolerance);
    check.verdict = check.findings.empty() ? Verdict::passed : Verdict::failed;
    check.before = before;
    check.after = after;
    return results;
}

}  // namespace

bool run_diff(const DiffJob& job, Reporter& reporter) {
    Outputs outputs;
    protect_inputs(job.inputs, outputs);
    Reports reports(job.reports, ResultsFormat::table, outputs, reporter);
    const auto compare = [&] { return compare_files(job, outputs, reporter); };
    return reports.write_outcome(RunKind::diff, job.inputs.files, compare).count(Verdict::failed) == 0;
}

}  // namespace collide
