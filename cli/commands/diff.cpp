#include <algorithm>
#include <memory>

#include "commands/commands.hpp"
#include "framework/inputs.hpp"
#include "framework/result_outputs.hpp"
#include "readers/context.hpp"
#include "suite/snapshot_file.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

struct DiffFlags {
    std::string old_file;
    std::string new_file;
    double tolerance = tolerance::kDefaultSnapshot;
    InputFlags input;
    ResultFlags results;
};

// Null if --strict refuses the file.
std::shared_ptr<Snapshot> load_version(const std::string& path, const InputFlags& flags, Console& console) {
    // Git gives /dev/null for the missing side of an added or deleted file.
    if (path == "/dev/null") return std::make_shared<Snapshot>(Snapshot{path});
    if (lower_case(path).ends_with(kSnapshotExtension)) return std::make_shared<Snapshot>(read_snapshot(path));
    // Git's copy of an old version lies in a temporary folder, away from the files that it refers to.
    const ReadOptions options = read_options(flags, console);
    Scene scene =
        options.base_dir.empty() ? read_scene(path, options) : parse_scene(load_bytes(path).view(), path, options);
    if (!accept_warnings(scene.warnings, flags, console)) return nullptr;
    return std::make_shared<Snapshot>(take_snapshot(*PreparedScene::prepare(std::move(scene))));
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

int run_diff(const DiffFlags& flags, Console& console) {
    if (flags.old_file == "-" && flags.new_file == "-")
        throw Error("usage", "only one of the files can be standard input");
    ResultOutputs outputs(flags.results, ResultsFormat::table, console);
    const std::shared_ptr<Snapshot> before = load_version(flags.old_file, flags.input, console);
    const std::shared_ptr<Snapshot> after = load_version(flags.new_file, flags.input, console);
    if (!before || !after) return kExitDone;
    align_file_names(*before, *after);
    Findings changes = compare_snapshots(*before, *after, flags.tolerance);
    const Verdict verdict = changes.empty() ? Verdict::passed : Verdict::failed;
    outputs.write({RunKind::diff,
                   flags.old_file,
                   {{"diff", flags.new_file, "diff", verdict, std::move(changes), 0, before, after}}});
    return verdict == Verdict::passed ? kExitDone : kExitCheckFailed;
}

}  // namespace

Command diff_command() {
    const auto flags = std::make_shared<DiffFlags>();
    std::vector<Option> options = {
        {"OLD", "PATH", "A scene, an editor file or a snapshot; - is standard input", &flags->old_file, {}, true},
        {"NEW", "PATH", "The same, in any format", &flags->new_file, {}, true},
        {"--tolerance", "D", "How far a shape may stray and still be the same (default: 0.001)", &flags->tolerance},
    };
    add_result_options(options, flags->results, "table");
    add_input_options(options, flags->input);
    return {"diff",
            "Say how the shapes and contacts of two files differ",
            options,
            {{"collide diff old.tmx new.tmx", "List what appeared, vanished, moved or grew"},
             {"git show HEAD:maps/a.tmx | collide diff - maps/a.tmx --base-dir maps --html diff.html",
              "Draw what has changed since the last commit"}},
            [flags](Console& console) { return run_diff(*flags, console); }};
}

}  // namespace collide::cli
