#include "jobs/bake.hpp"

#include <filesystem>
#include <utility>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "platform/file.hpp"
#include "platform/pages.hpp"
#include "support/input.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "writers/engines/targets.hpp"
#include "writers/reports/bake_report.hpp"
#include "writers/reports/stats.hpp"

namespace collide {
namespace {

constexpr std::size_t kBakeRowsShown = 20;
constexpr std::size_t kBakeRowsShownInBatch = 3;

// Some targets are input formats too. A file in the target's own format cannot be told from an earlier bake; any other
// must show that it was baked: a scene by its first bytes, a Godot scene by its root, and Phaser's bodies by a key that
// PhysicsEditor never writes.
bool may_be_baked(const std::string& path, const std::string& format, const Target& target) {
    const auto has = [&](std::string_view text) {
        return load_bytes(path).view().find(text) != std::string_view::npos;
    };
    const bool is_json = baked_extension(target) == ".json";
    if (format == "godot") return baked_extension(target) == ".tscn" && has(R"([node name="Collision" )");
    if (format == target.name) return true;
    if (format == "scene")
        return (is_json || !path.ends_with(".json")) &&
               load_bytes(path).view().starts_with(R"({"format":"collide-scene/1")");
    return format == "physicseditor" && has(R"("plugin")");
}

// Everything that one input gives. It is held back until all are read, since a later one may refer to its output.
struct BakedInput {
    std::string output;
    std::string bytes;
    bool is_stored = false;  // the output holds these bytes already
    std::vector<std::string> files_read;
    std::size_t scenes = 0;
    bool has_errors = false;
    Diagnostics diagnostics;
    Diagnostics findings;  // these fail the job
    DefaultWalls default_walls;
    std::string summary;
    std::string report;
    std::string stats_json;
    std::string depfile;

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
        batch_.outputs().approve();
        if (to_files_) parallel_for(files_.size(), [&](std::size_t i) { store(inputs_[i]); });
        for (BakedInput& input : inputs_) show(input);
        DefaultWalls walls;
        for (BakedInput& input : inputs_) walls.merge(input.default_walls);
        if (!walls.empty()) reporter_.report(default_walls_note(walls));
        batch_.report_unused_whats();
        if (!job_.stats_json.empty()) write_file(job_.stats_json, joined(&BakedInput::stats_json));
        if (!job_.check && !reporter_.had_errors()) {
            if (!job_.report.empty()) write_file(job_.report, joined(&BakedInput::report));
            if (!job_.depfile.empty()) write_file_if_changed(job_.depfile, joined(&BakedInput::depfile));
        }
        return !failed_;
    }

private:
    void claim_outputs() {
        namespace fs = std::filesystem;
        if (!to_files_) {
            if (files_.size() > 1) throw Error("usage", "several inputs need -o DIR");
            if (job_.check) throw Error("usage", "--check needs -o, the stored output to compare with");
            if (!job_.depfile.empty()) throw Error("usage", "--depfile needs -o");
            if (job_.report == "-") throw Error("usage", "--report - needs -o, or the two would be mixed");
        }
        validate(job_.options);
        std::error_code failure;
        const bool into_folder =
            to_files_ && (files_.size() > 1 || job_.output.ends_with('/') || fs::is_directory(job_.output, failure));
        for (std::size_t i = 0; i < files_.size(); ++i) {
            if (into_folder && files_[i] == "-") throw Error("usage", "standard input has no name to use in -o DIR");
            const fs::path name = fs::path(files_[i]).stem() += baked_extension(job_.options.target);
            const std::string& path = inputs_[i].output = into_folder ? (job_.output / name).string() : job_.output;
            const auto may_replace = [this, &path](const std::string& format) {
                return job_.check || may_be_baked(path, format, job_.options.target);
            };
            batch_.outputs().claim(to_files_ ? path : "-", {may_replace, into_folder ? files_[i] : ""});
        }
        for (const std::string& path : {job_.report, job_.depfile, job_.stats_json}) batch_.outputs().claim(path);
        if (!into_folder || job_.check) return;
        fs::create_directories(job_.output, failure);
        if (failure) throw Error("write-failed", "cannot make this folder: " + failure.message(), job_.output);
    }

    void bake_input(const std::string& file, BakedInput& input) {
        const bool is_live = batch_.is_live() && files_.size() == 1;
        Stopwatch clock;
        const auto on_scene = [&](Scene&& scene) {
            add_scene(scene, clock, input);
            if (is_live) show(input);
        };
        batch_.read(file, on_scene, [&](const Error& error) {
            if (is_live && error.diagnostic().code == "write-failed") throw Error(error.diagnostic());
            input.add(error);
            if (is_live) show(input);
        });
        input.is_stored = to_files_ && file_holds(input.output, input.bytes);
        if (input.is_stored) std::string().swap(input.bytes);
    }

    void add_scene(const Scene& scene, Stopwatch& clock, BakedInput& input) {
        const double read_ms = clock.lap_ms();
        if (++input.scenes > 1) require_several_scenes(job_.options.target, scene.name);
        const auto accept = [&](const Diagnostics& warnings) { return batch_.accept(warnings, &input.diagnostics); };
        const auto [baked, bake_ms, file] = bake_scene(scene, job_.options, accept);
        input.has_errors = input.has_errors || !file;
        if (!file) return;

        input.default_walls.insert(baked.default_walls.begin(), baked.default_walls.end());
        input.findings.insert(input.findings.end(), baked.rejections.begin(), baked.rejections.end());
        if (to_files_ && !(batch_.is_live() && names_standard_output(job_.output) && !job_.check)) {
            input.bytes += *file;
        } else {
            reporter_.clear_progress();
            OutputFile out(job_.output);
            if (!batch_.is_live() || !job_.report.empty()) out.outlast_reader();
            out.write(*file);
            out.commit();
        }
        if (!job_.depfile.empty())
            input.files_read.insert(input.files_read.end(), scene.files.begin(), scene.files.end());
        if (!job_.report.empty()) input.report += bake_report_json(baked, job_.options);
        if (reporter_.wants_summaries() && !job_.check) {
            const std::size_t rows = files_.size() == 1 ? kBakeRowsShown : kBakeRowsShownInBatch;
            input.summary += bake_report_table(baked, job_.options, rows, reporter_.colours_printed());
        }

        const double total_ms = read_ms + clock.lap_ms();
        const double write_ms = total_ms - read_ms - bake_ms;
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
        if (!job_.depfile.empty()) input.depfile = depfile_rule(input.output, input.files_read);
        if (input.is_stored) return;
        if (!job_.check) return write_file(input.output, input.bytes);
        std::error_code ignored;
        const std::string state = std::filesystem::exists(input.output, ignored) ? "out of date" : "missing";
        input.findings.push_back(
            {Severity::error, "stale-output", "it is " + state + "; bake again without --check", input.output});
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

BakedScene bake_scene(const Scene& scene, const BakeOptions& options, FunctionRef<bool(const Diagnostics&)> accept) {
    const Stopwatch clock;
    BakedScene result{bake(scene, options), clock.elapsed_ms()};
    if (accept(result.baked.scene.warnings)) result.file = baked_file(result.baked, options);
    return result;
}

bool run_bake(const BakeJob& job, Reporter& reporter) {
    return BakeRun(job, reporter).run();
}

}  // namespace collide
