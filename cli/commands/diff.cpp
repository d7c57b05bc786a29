#include <algorithm>

#include "commands/commands.hpp"
#include "readers/context.hpp"
#include "readers/project.hpp"
#include "suite/snapshot_file.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

struct DiffFlags {
    double tolerance = tolerance::kDefaultSnapshot;
    bool no_contacts = false;
    Inputs inputs{.files = {"", ""}};  // the old, and the new
    ReportPaths reports;
};

// Null if --strict refuses the file.
std::shared_ptr<Snapshot> load_version(const std::string& path, const std::string& other, bool contacts, Batch& batch) {
    // Git gives /dev/null for the missing side of an added or deleted file.
    if (path == "/dev/null") return std::make_shared<Snapshot>(Snapshot{path});
    if (lower_case(path).ends_with(kSnapshotExtension)) return std::make_shared<Snapshot>(read_snapshot(path));
    // Git's copy of an old version lies in a temporary folder, away from its project and the files that it refers to.
    ReadOptions options = batch.read_options();
    const bool is_known = options.projects && options.projects->options_for(path, options).in_project;
    options.stands_for = is_known ? path : other;
    Scene scene =
        options.base_dir.empty() ? read_scene(path, options) : parse_scene(load_bytes(path).view(), path, options);
    if (!batch.accept(scene.warnings)) return nullptr;
    return std::make_shared<Snapshot>(take_snapshot(*PreparedScene::prepare(std::move(scene)), {contacts}));
}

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

bool run_diff(const DiffFlags& flags, Reporter& reporter) {
    const std::string& old_file = flags.inputs.files[0];
    const std::string& new_file = flags.inputs.files[1];
    if (old_file == "-" && new_file == "-") throw Error("usage", "only one of the files can be standard input");
    Batch batch(flags.inputs, reporter);
    Reports reports(flags.reports, ResultsFormat::table, batch.outputs(), reporter);
    const std::shared_ptr<Snapshot> before = load_version(old_file, new_file, !flags.no_contacts, batch);
    const std::shared_ptr<Snapshot> after =
        load_version(new_file, old_file, !flags.no_contacts && (!before || before->has_contacts), batch);
    if (!before || !after) return true;
    if (flags.no_contacts) before->has_contacts = false;
    align_file_names(*before, *after);
    Findings changes = compare_snapshots(*before, *after, flags.tolerance);
    const Verdict verdict = changes.empty() ? Verdict::passed : Verdict::failed;
    reports.write(
        {RunKind::diff, old_file, {{"diff", new_file, "diff", verdict, std::move(changes), 0, before, after}}});
    return verdict == Verdict::passed;
}

}  // namespace

Command diff_command() {
    const auto flags = std::make_shared<DiffFlags>();
    std::vector<std::string>& files = flags->inputs.files;
    const Options options = {
        {"OLD", "PATH", "A scene, an editor file or a snapshot; - is standard input", &files[0], {}, true},
        {"NEW", "PATH", "The same, in any format", &files[1], {}, true},
        {"--tolerance", "D", "How far a shape may stray and still be the same (default: 0.001)", &flags->tolerance},
        {"--no-contacts", "", "Compare the shapes alone, and not which of them meet", &flags->no_contacts},
    };
    return {"diff",
            "Say how the shapes and contacts of two files differ",
            options + report_options(flags->reports, "table") + input_options(flags->inputs),
            {{"collide diff old.tmx new.tmx", "List what appeared, vanished, moved or grew"},
             {"git show HEAD:maps/a.tmx | collide diff - maps/a.tmx --base-dir maps --html diff.html",
              "Draw what has changed since the last commit"}},
            [flags](Reporter& reporter) { return run_diff(*flags, reporter); }};
}

}  // namespace collide::cli
