#include "jobs/bake.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "jobs/bake_scene.hpp"
#include "jobs/file_names.hpp"
#include "json/writing.hpp"
#include "platform/file.hpp"
#include "platform/pages.hpp"
#include "platform/paths.hpp"
#include "scene/limits.hpp"
#include "support/input.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "writers/engines/targets.hpp"
#include "writers/reports/bake_report.hpp"
#include "writers/reports/stats.hpp"

namespace collide {
namespace {

// Some targets are input formats too. A file in the target's own format cannot be told from an earlier bake; any other
// must show that it was baked: a scene by its first bytes, a Godot scene by its root, a model by its generator, and
// Phaser's bodies by a key that PhysicsEditor never writes.
bool may_be_baked(const std::string& path, const std::string& format, const Target& target) {
    const auto has = [&](std::string_view text) {
        return load_bytes(path).view().find(text) != std::string_view::npos;
    };
    const bool is_json = baked_extension(target) == ".json";
    if (format == "godot") return has(R"([node name="Collision" )");
    if (format == "gltf") return target.named_colliders && has(R"({"asset":{"generator":"collide bake",)");
    if (format == target.name) return true;
    if (format == "scene")
        return (is_json || !path.ends_with(".json")) &&
               load_bytes(path).view().starts_with(R"({"format":"collide-scene/1")");
    return format == "physicseditor" && has(R"("plugin")");
}

// A value may happen to name a file that has nothing to do with collisions, such as package.json.
bool is_foreign_json(const std::string& path) {
    if (!path.ends_with(".json") || identify_file(path, false).kind != FileKind::regular) return false;
    const auto bytes = load_bytes(path);
    const std::string_view text = bytes.view();
    if (text.starts_with(R"({"format":"collide-)"))
        return text.starts_with(R"({"format":"collide-suite)") || text.starts_with(R"({"format":"collide-snapshot)");
    return !text.empty() && text != "{\n}\n" && text.find(R"("type":"fromPhysicsEditor")") == text.npos &&
           !text.starts_with("{\n\"markers\":");
}

// A game's code may have the name of a level or a layer.
void require_no_foreign_lua(const std::string& path) {
    if (!path.ends_with(".lua") || identify_file(path, false).kind != FileKind::regular) return;
    const auto bytes = load_bytes(path);
    if (bytes.view().empty() || bytes.view().find(R"(return {format = "collide-lua/)") != std::string_view::npos)
        return;
    throw Error("usage", "this would replace a file that no bake wrote; remove it, or name another folder", path);
}

struct BakedOutput {
    std::string path;
    std::string bytes = {};
    bool is_stored = false;  // the file holds these bytes already
};

// Everything that one input gives. It is held back until all are read, since a later one may refer to its output.
struct BakedInput {
    std::string folder;  // for its splits
    std::vector<BakedOutput> outputs;
    std::optional<Diagnostic> unused_key;
    std::vector<std::string> files_read;
    std::size_t scenes = 0;
    bool has_errors = false;
    Diagnostics diagnostics;
    Diagnostics findings;  // these fail the job
    DefaultWalls default_walls;
    std::set<std::string> kept_apart_by;
    std::string summary;
    std::string report;
    std::string stats_json;
    std::string depfile;

    void add_rejections(const Baked& baked) {
        findings.insert(findings.end(), baked.rejections.begin(), baked.rejections.end());
    }

    void add(const Error& error) {
        diagnostics.push_back(error.diagnostic());
        has_errors = true;
    }
};

class BakeRun {
public:
    BakeRun(const BakeJob& job, Reporter& reporter) : job_(job), reporter_(reporter) {}

    bool run() {
        claim_outputs();
        std::atomic<std::size_t> finished = 0;
        try {
            parallel_for(files_.size(), [&](std::size_t i) {
                reporter_.show_progress(files_[i], static_cast<double>(finished) / static_cast<double>(files_.size()));
                bake_input(files_[i], inputs_[i]);
                ++finished;
            });
        } catch (const ClosedPipe&) {
            show(inputs_[0]);
            return !failed_;
        }
        if (job_.split) claim_splits();
        batch_.outputs().approve();
        if (to_files_) parallel_for(files_.size(), [&](std::size_t i) { store(inputs_[i]); });
        for (BakedInput& input : inputs_) show(input);
        DefaultWalls walls;
        for (BakedInput& input : inputs_) walls.merge(input.default_walls);
        if (!walls.empty()) reporter_.report(default_walls_note(walls));
        if (!reporter_.had_errors()) note_unused_keep_apart();
        batch_.report_on_all();
        if (!job_.stats_json.empty()) write_file(job_.stats_json, joined(&BakedInput::stats_json));
        if (!job_.check && !reporter_.had_errors()) {
            if (!job_.report.empty()) write_file(job_.report, joined(&BakedInput::report));
            if (!job_.depfile.empty()) write_depfile();
        }
        return !failed_;
    }

private:
    // One level may have no coins, so only what no input has is a slip.
    void note_unused_keep_apart() {
        for (const std::string& item : job_.options.keep_apart) {
            const auto uses = [&](const BakedInput& input) { return input.kept_apart_by.contains(item); };
            if (std::ranges::any_of(inputs_, uses)) continue;
            const char* lacking = item.find('=') == std::string::npos ? "has such a property" : "matches it";
            reporter_.report({Severity::note, "nothing-apart",
                              fmt::format(R"(--keep-apart "{}" does nothing, since no shape {})", item, lacking)});
        }
    }

    void write_depfile() {
        write_file_if_changed(job_.depfile, joined(&BakedInput::depfile));
        std::set<std::string> doubted;
        for (const BakedInput& input : inputs_) {
            for (const BakedOutput& output : input.outputs) {
                for (const Diagnostic& warning : depfile_warnings(output.path, input.files_read, job_.depfile_for)) {
                    if (doubted.insert(warning.file).second) reporter_.report(warning);
                }
            }
        }
    }

    void claim_outputs() {
        namespace fs = std::filesystem;
        if (!to_files_) {
            if (job_.split) throw Error("usage", "--split needs -o DIR");
            if (files_.size() > 1) throw Error("usage", "several inputs need -o DIR");
            if (job_.check) throw Error("usage", "--check needs -o, the stored output to compare with");
            if (!job_.depfile.empty()) throw Error("usage", "--depfile needs -o");
            if (job_.report == "-") throw Error("usage", "--report - needs -o, or the two would be mixed");
        }
        validate(job_.options);
        const bool into_folder =
            to_files_ && (files_.size() > 1 || job_.output.ends_with('/') || is_folder(job_.output));
        if (into_folder && (!job_.split || files_.size() > 1) && std::ranges::count(files_, "-") > 0)
            throw Error("usage", "standard input has no name to use in -o DIR");
        if (job_.split) name_split_folders();
        for (std::size_t i = 0; !job_.split && i < files_.size(); ++i) {
            const fs::path name = system_path(files_[i]).stem() += baked_extension(job_.options.target);
            inputs_[i].outputs = {{into_folder ? path_text(system_path(job_.output) / name) : job_.output}};
            claim(to_files_ ? inputs_[i].outputs[0].path : "-", into_folder ? files_[i] : "");
        }
        for (const std::string& path : {job_.report, job_.depfile, job_.stats_json}) batch_.outputs().claim(path);
        if (into_folder && !job_.split && !job_.check) make_folder(job_.output);
    }

    void claim(const std::string& path, const std::string& made_from) {
        const auto may_replace = [this, path](const std::string& format) {
            return job_.check || may_be_baked(path, format, job_.options.target);
        };
        batch_.outputs().claim(path, {may_replace, made_from});
        if (!made_from.empty() && !job_.check) require_no_foreign_lua(path);
    }

    void name_split_folders() {
        namespace fs = std::filesystem;
        if (job_.split->empty()) throw Error("usage", "--split expects layer, space or the name of a property");
        if (const FileKind kind = identify_file(job_.output, false).kind;
            kind != FileKind::missing && kind != FileKind::folder) {
            throw Error("usage", "--split expects a folder after -o", job_.output);
        }
        std::vector<std::string> stems;
        std::map<std::string, std::string> by_stem;
        for (const std::string& file : files_) {
            const auto [other, is_new] = by_stem.emplace(stems.emplace_back(path_text(system_path(file).stem())), file);
            if (is_new) continue;
            throw Error("usage",
                        fmt::format(R"(the outputs for "{}" and "{}" would share a folder)", other->second, file));
        }
        const std::vector<std::string> names = file_names_for(stems);
        for (std::size_t i = 0; i < files_.size(); ++i)
            inputs_[i].folder =
                files_.size() == 1 ? job_.output : path_text(system_path(job_.output) / system_path(names[i]));
    }

    // A key that some input lacks is a warning, and one that all lack is taken for a slip.
    void claim_splits() {
        const bool is_used = std::ranges::any_of(inputs_, [](const BakedInput& input) { return !input.unused_key; });
        for (std::size_t i = 0; i < files_.size(); ++i) {
            BakedInput& input = inputs_[i];
            if (input.unused_key) {
                input.unused_key->severity = is_used ? Severity::warning : Severity::error;
                if (!batch_.accept({*input.unused_key}, &input.diagnostics)) input.has_errors = true;
            }
            if (input.has_errors) continue;
            for (const BakedOutput& output : input.outputs) {
                claim(output.path, files_[i]);
                if (job_.check || output.is_stored || !is_foreign_json(output.path)) continue;
                throw Error("usage",
                            "--split would replace this file, which no bake wrote; remove it, or name another folder",
                            output.path);
            }
        }
    }

    void bake_input(const std::string& file, BakedInput& input) {
        const bool is_live = batch_.is_live() && files_.size() == 1 && !job_.split;
        Stopwatch clock;
        const auto on_scene = [&](Scene&& scene) {
            if (!job_.depfile.empty())
                input.files_read.insert(input.files_read.end(), scene.files.begin(), scene.files.end());
            job_.split ? add_splits(scene, clock, input) : add_scene(scene, clock, input);
            if (is_live) show(input);
        };
        batch_.read(file, on_scene, [&](const Error& error) {
            if (is_live && error.diagnostic().code == "write-failed") throw Error(error.diagnostic());
            input.add(error);
            if (is_live) show(input);
        });
        for (BakedOutput& output : input.outputs) {
            output.is_stored = to_files_ && file_holds(output.path, output.bytes);
            if (output.is_stored) std::string().swap(output.bytes);
        }
    }

    // A batch shows its progress by files.
    BakeOptions options_for(const Scene& scene) const {
        BakeOptions options = job_.options;
        if (files_.size() == 1)
            options.progress = [this, &scene](double share) { reporter_.show_progress(scene.name, share); };
        return options;
    }

    void add_scene(const Scene& scene, Stopwatch& clock, BakedInput& input) {
        const double read_ms = clock.lap_ms();
        if (++input.scenes > 1) require_several_scenes(job_.options.target, scene.name);
        const auto accept = [&](const Diagnostics& warnings) { return batch_.accept(warnings, &input.diagnostics); };
        const BakedScene result = bake_scene(scene, options_for(scene), accept);
        const std::optional<std::string>& file = result.file;
        input.has_errors = input.has_errors || !file;
        if (!file) return;

        // Before it is written, which a closed pipe may cut short.
        input.add_rejections(result.baked);
        if (to_files_ && !(batch_.is_live() && names_standard_output(job_.output) && !job_.check)) {
            input.outputs[0].bytes += *file;
        } else {
            reporter_.clear_progress();
            OutputFile out(job_.output);
            if (job_.options.target.named_colliders && out.is_terminal())
                throw Error("usage", "a GLB file is binary; name a file with -o");
            if (!batch_.is_live() || !job_.report.empty()) out.outlast_reader();
            out.write(*file);
            out.commit();
        }
        const double write_ms = clock.lap_ms() - result.bake_ms;
        add_account(result, {.origin = result.origin}, {read_ms, write_ms}, input);
    }

    void add_splits(const Scene& scene, Stopwatch& clock, BakedInput& input) {
        double read_ms = clock.lap_ms();
        if (++input.scenes > 1)
            throw Error("usage", "--split takes one scene from each input, and this has more", scene.name);
        std::vector<BakedSplit> splits = bake_splits(scene, *job_.split, options_for(scene));
        input.unused_key = find_unused_key(scene, *job_.split, splits);
        if (splits.empty() && !batch_.accept(scene.warnings, &input.diagnostics)) input.has_errors = true;
        for (BakedSplit& split : splits) {
            if (!batch_.accept(split.result.baked.scene.warnings, &input.diagnostics)) input.has_errors = true;
        }
        if (input.has_errors) return;
        for (BakedSplit& split : splits) {
            const std::string path = path_text(system_path(input.folder) / system_path(split.file_name));
            input.add_rejections(split.result.baked);
            input.outputs.push_back({path, std::move(split.result.file).value_or("")});
            add_account(split.result, {path, split.value, split.result.origin},
                        {std::exchange(read_ms, 0), split.write_ms}, input);
        }
    }

    struct Times {
        double read_ms;
        double write_ms;
    };

    // Its report, summary and statistics.
    void add_account(const BakedScene& result, const BakeLabel& label, Times times, BakedInput& input) {
        const Baked& baked = result.baked;
        input.default_walls.insert(result.default_walls.begin(), result.default_walls.end());
        input.kept_apart_by.insert(baked.kept_apart_by.begin(), baked.kept_apart_by.end());
        if (!job_.report.empty()) input.report += bake_report_json(baked, job_.options, label);
        if (reporter_.wants_summaries() && !job_.check) {
            const std::size_t rows =
                files_.size() == 1 && !job_.split ? limits::kBakeRowsShown : limits::kBakeRowsShownInBatch;
            input.summary += bake_report_table(baked, job_.options, label, rows, reporter_.colours_printed());
        }

        const auto [read_ms, write_ms] = times;
        const double bake_ms = result.bake_ms;
        const double total_ms = read_ms + bake_ms + write_ms;
        if (job_.stats) {
            input.summary += project_line(baked.scene.project);
            input.summary += fmt::format(
                "read {:.1f} ms, bake {:.1f} ms (partition {:.1f} ms over all threads), write {:.1f} ms, total {:.1f} "
                "ms; {}, peak memory {} MB\n",
                read_ms, bake_ms, baked.partition_ms, write_ms, total_ms, counted(thread_count(), "thread"),
                peak_memory_bytes() / 1'000'000);
        }
        if (job_.stats_json.empty()) return;
        input.stats_json += fmt::format(
            R"({{"scene":{},"threads":{},"shapes":{},"pieces":{},"peak_memory_bytes":{},)"
            R"("ms":{{"read":{:.3f},"bake":{:.3f},"partition":{:.3f},"write":{:.3f},"total":{:.3f}}}}})"
            "\n",
            json_string(baked.scene.name), thread_count(), baked.reports.size(), total_of(baked.reports).pieces,
            peak_memory_bytes(), read_ms, bake_ms, baked.partition_ms, write_ms, total_ms);
    }

    void store(BakedInput& input) const try {
        if (input.has_errors) return;
        if (job_.split && !job_.check) make_folder(input.folder);
        std::set<std::string> written;
        for (const BakedOutput& output : input.outputs) {
            if (!job_.depfile.empty()) input.depfile += depfile_rule(output.path, input.files_read, job_.depfile_for);
            if (output.is_stored) continue;
            const FileIdentity file = identify_file(output.path, false);
            if (job_.check) {
                const std::string state = file.kind == FileKind::missing ? "missing" : "out of date";
                input.findings.push_back(
                    {Severity::error, "stale-output", "it is " + state + "; bake again without --check", output.path});
                continue;
            }
            // A file system may take two names for one, such as those that differ in an accented letter's case.
            if (written.contains(file.key))
                throw Error("write-failed", "this file system takes it for another value's file", output.path);
            write_file(output.path, output.bytes);
            written.insert(identify_file(output.path, false).key);
        }
    } catch (const Error& error) {
        input.add(error);
    }

    void show(BakedInput& input) {
        reporter_.report(std::exchange(input.diagnostics, {}));
        failed_ = failed_ || !input.findings.empty();
        for (const Diagnostic& finding : std::exchange(input.findings, {})) reporter_.show(finding);
        reporter_.print(std::exchange(input.summary, {}));
    }

    std::string joined(std::string BakedInput::*member) const {
        std::string text;
        for (const BakedInput& input : inputs_) text += input.*member;
        return text;
    }

    const BakeJob& job_;
    Reporter& reporter_;
    const std::vector<std::string>& files_ = job_.inputs.files;
    const bool to_files_ = !job_.output.empty() && job_.output != "-";
    Batch batch_{job_.inputs, reporter_};
    std::vector<BakedInput> inputs_ = std::vector<BakedInput>(files_.size());
    bool failed_ = false;
};

}  // namespace

bool run_bake(const BakeJob& job, Reporter& reporter) {
    return BakeRun(job, reporter).run();
}

}  // namespace collide
