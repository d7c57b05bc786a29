#include "bake/bake.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include <fmt/core.h>

#include "commands/commands.hpp"
#include "framework/inputs.hpp"
#include "framework/overwrite.hpp"
#include "json/writing.hpp"
#include "readers/options.hpp"
#include "support/memory.hpp"
#include "support/output_file.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "writers/engines/targets.hpp"
#include "writers/reports/bake_report.hpp"

namespace collide::cli {
namespace {

constexpr std::size_t kBakeRowsShown = 20;
constexpr std::size_t kBakeRowsShownInBatch = 3;

struct BakeFlags {
    std::vector<std::string> files;
    std::string output;
    InputFlags input;
    BakeOptions options;
    bool fast = false;
    bool triangles = false;
    std::string fit;
    std::string target = "scene";
    std::string y_axis;
    bool check = false;
    std::string depfile;
    std::string report;
    bool stats = false;
    std::string stats_json;

    bool writes_files() const { return !output.empty() && output != "-"; }
};

BakeOptions checked_bake_options(const BakeFlags& flags) {
    if (flags.fast && flags.triangles) throw Error("usage", "expected --fast or --triangles, not both");
    if (!flags.writes_files()) {
        if (flags.files.size() > 1) throw Error("usage", "several inputs need -o DIR");
        if (flags.check) throw Error("usage", "--check needs -o, the stored output to compare with");
        if (!flags.depfile.empty()) throw Error("usage", "--depfile needs -o");
        if (flags.report == "-") throw Error("usage", "--report - needs -o, or the two would be mixed");
    }
    check_options(flags.input.read);
    BakeOptions options = flags.options;
    if (flags.fast) options.method = PartitionMethod::fast;
    if (flags.triangles) options.method = PartitionMethod::triangles;
    options.fit = fit_named(flags.fit);
    options.target = target_named(flags.target);
    if (!flags.y_axis.empty()) options.y_axis = flags.y_axis == "up" ? YAxis::up : YAxis::down;
    validate(options);
    return options;
}

std::filesystem::path true_path(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

bool is_output_folder(const BakeFlags& flags) {
    std::error_code ignored;
    return flags.writes_files() && (flags.files.size() > 1 || flags.output.ends_with('/') ||
                                    std::filesystem::is_directory(flags.output, ignored));
}

// One for each input. Refuses any that would replace an input or another output.
std::vector<std::string> bake_output_paths(const BakeFlags& flags, const Target& target) {
    if (!flags.writes_files()) return {flags.output};
    const bool into_folder = is_output_folder(flags);
    std::map<std::filesystem::path, std::string> taken;
    for (const std::string& file : flags.files) {
        if (file != "-") taken[true_path(file)] = fmt::format("the input \"{}\"", file);
    }
    std::vector<std::string> paths;
    for (const std::string& file : flags.files) {
        if (into_folder && file == "-") throw Error("usage", "standard input has no name to use in -o DIR");
        const std::string name = std::filesystem::path(file).stem().string() + std::string(baked_extension(target));
        paths.push_back(into_folder ? (std::filesystem::path(flags.output) / name).string() : flags.output);
        const auto [other, is_free] =
            taken.try_emplace(true_path(paths.back()), fmt::format("the output for \"{}\"", file));
        if (!is_free) throw Error("usage", fmt::format("the output for \"{}\" would replace {}", file, other->second));
    }
    return paths;
}

// Everything that one input gives. It is held back so that files baked side by side are reported in order.
struct BakedInput {
    std::string bytes;
    std::vector<std::string> files_read;
    std::vector<std::string> references;  // also those of scenes that failed
    Diagnostics diagnostics;
    Diagnostics findings;  // these end in exit status 1
    std::string summary;
    std::string report;
    std::string stats_json;
    std::string depfile;
    std::size_t scenes = 0;
    std::size_t errors = 0;
    bool done = false;

    void add(Diagnostic diagnostic, bool strict = false) {
        if (strict && diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
        if (diagnostic.severity == Severity::error) ++errors;
        diagnostics.push_back(std::move(diagnostic));
    }
};

class BakeRun {
public:
    BakeRun(const BakeFlags& flags, Console& console)
        : flags_(flags),
          console_(console),
          options_(checked_bake_options(flags)),
          outputs_(bake_output_paths(flags, options_.target)),
          inputs_(flags.files.size()) {}

    int run() {
        if (is_output_folder(flags_) && !flags_.check) {
            std::error_code failure;
            std::filesystem::create_directories(flags_.output, failure);
            if (failure) throw Error("write-failed", "cannot make this folder: " + failure.message(), flags_.output);
        }
        parallel_for(inputs_.size(), [&](std::size_t i) {
            bake_file(i);
            show_finished(i);
        });
        for (const BakedInput& input : inputs_)
            refuse_replacing(input.references, {flags_.stats_json, flags_.report, flags_.depfile});
        if (!flags_.stats_json.empty()) write_file(flags_.stats_json, joined(&BakedInput::stats_json));
        if (!flags_.check && !console_.had_errors()) {
            if (!flags_.report.empty()) write_file(flags_.report, joined(&BakedInput::report));
            if (!flags_.depfile.empty()) write_file_if_changed(flags_.depfile, joined(&BakedInput::depfile));
        }
        return any_finding_ ? kExitCheckFailed : kExitDone;
    }

private:
    void bake_file(std::size_t index) {
        BakedInput& input = inputs_[index];
        const auto guarded = [&](FunctionRef<void()> step) {
            try {
                step();
            } catch (const Error& error) {
                input.add(error.diagnostic());
            } catch (const std::bad_alloc&) {
                input.add(out_of_memory(flags_.files[index]).diagnostic());
            }
        };
        Stopwatch clock;
        const auto on_scene = [&](Scene&& scene) { guarded([&] { bake_scene(scene, clock, input); }); };
        const auto on_error = [&](const Error& error) { input.add(error.diagnostic()); };
        ReadOptions read = flags_.input.read;
        read.on_reference = [&](const std::string& path) { input.references.push_back(path); };
        guarded([&] { read_scenes(flags_.files[index], read, on_scene, on_error); });
        if (flags_.writes_files() && input.errors == 0) guarded([&] { store(outputs_[index], input); });
        input.bytes = std::string();
    }

    void bake_scene(const Scene& scene, Stopwatch& clock, BakedInput& input) {
        const double read_ms = clock.lap_ms();
        if (++input.scenes > 1) require_several_scenes(options_.target, scene.name);
        const Baked baked = bake(scene, options_);
        const double bake_ms = clock.lap_ms();
        const std::size_t earlier_errors = input.errors;
        for (const Diagnostic& warning : baked.scene.warnings) input.add(warning, flags_.input.strict);
        if (input.errors > earlier_errors) return;

        if (flags_.writes_files()) {
            input.bytes += baked_file(baked, options_);
        } else {
            console_.clear_progress();
            OutputFile out(flags_.output);
            out.outlast_reader();
            out.write(baked_file(baked, options_));
            out.commit();
        }
        input.files_read.insert(input.files_read.end(), scene.files.begin(), scene.files.end());
        input.findings.insert(input.findings.end(), baked.rejections.begin(), baked.rejections.end());
        if (!flags_.report.empty()) input.report += bake_report_json(baked, options_);
        if (!console_.quiet() && !flags_.check) {
            const std::size_t rows = inputs_.size() == 1 ? kBakeRowsShown : kBakeRowsShownInBatch;
            input.summary += bake_report_table(baked, options_, rows, console_.colours_errors());
        }
        add_stats(baked, {read_ms, bake_ms, clock.lap_ms()}, input);
    }

    struct Times {
        double read;
        double bake;
        double write;
    };

    void add_stats(const Baked& baked, const Times& ms, BakedInput& input) const {
        const std::size_t pieces = total_of(baked.reports).pieces;
        const double total = ms.read + ms.bake + ms.write;
        if (flags_.stats) {
            input.summary += fmt::format(
                "read {:.1f} ms, bake {:.1f} ms (partition {:.1f} ms over all threads), write {:.1f} ms, total {:.1f} "
                "ms; {}, peak memory {} MB\n",
                ms.read, ms.bake, baked.partition_ms, ms.write, total, counted(thread_count(), "thread"),
                peak_memory_bytes() / 1'000'000);
        }
        append_json_string(input.stats_json += "{\"scene\":", baked.scene.name);
        input.stats_json +=
            fmt::format(R"(,"threads":{},"shapes":{},"pieces":{},"peak_memory_bytes":{},)"
                        R"("ms":{{"read":{:.3f},"bake":{:.3f},"partition":{:.3f},"write":{:.3f},"total":{:.3f}}}}})"
                        "\n",
                        thread_count(), baked.reports.size(), pieces, peak_memory_bytes(), ms.read, ms.bake,
                        baked.partition_ms, ms.write, total);
    }

    void store(const std::string& path, BakedInput& input) const {
        refuse_replacing(input.files_read, {path});
        if (!flags_.depfile.empty()) input.depfile = depfile_rule(path, input.files_read);
        if (!flags_.check) {
            write_file_if_changed(path, input.bytes);
        } else if (!file_holds(path, input.bytes)) {
            std::error_code ignored;
            const char* state = std::filesystem::exists(path, ignored) ? "out of date" : "missing";
            input.findings.push_back(
                {Severity::error, "stale-output", fmt::format("it is {}; bake again without --check", state), path});
        }
    }

    void show_finished(std::size_t index) {
        const std::lock_guard lock(mutex_);
        inputs_[index].done = true;
        for (; shown_ < inputs_.size() && inputs_[shown_].done; ++shown_) {
            const BakedInput& input = inputs_[shown_];
            console_.report(input.diagnostics);
            for (const Diagnostic& finding : input.findings) console_.show(finding);
            any_finding_ = any_finding_ || !input.findings.empty();
            console_.print(input.summary);
        }
        if (shown_ == inputs_.size()) return;
        console_.show_progress(flags_.files[shown_], static_cast<double>(shown_) / static_cast<double>(inputs_.size()));
    }

    std::string joined(std::string BakedInput::*member) const {
        std::string text;
        for (const BakedInput& input : inputs_) text += input.*member;
        return text;
    }

    const BakeFlags& flags_;
    Console& console_;
    BakeOptions options_;
    std::vector<std::string> outputs_;
    std::vector<BakedInput> inputs_;
    std::mutex mutex_;
    std::size_t shown_ = 0;
    bool any_finding_ = false;
};

}  // namespace

Command bake_command() {
    const auto flags = std::make_shared<BakeFlags>();
    BakeOptions& options = flags->options;
    Command command{
        .name = "bake",
        .summary = "Make level collision data: merged, convex and ready for an engine",
        .options =
            {
                files_argument(flags->files),
                {"-o,--output", "PATH", "Write here instead of to standard output; a folder for several inputs",
                 &flags->output},
                {"--target", "NAME", "What to write", &flags->target, target_names()},
                {"--max-vertices", "N", "Give no piece more than N vertices", &options.max_vertices},
                {"--fast", "", "Cut quickly, into more pieces", &flags->fast},
                {"--triangles", "", "Cut into triangles", &flags->triangles},
                {"--chains", "", "Write outlines as loops instead of cutting them", &options.chains},
                {"--merge", "", "Unite the shapes that share a layer, a space and their physics", &options.merge},
                {"--keep-apart", "NAME", "Do not merge shapes that differ in this property; repeatable",
                 &options.keep_apart},
                {"--weld", "D", "Close gaps up to D wide within each baked shape", &options.weld},
                {"--simplify", "D", "Remove vertices, staying within D of the outline", &options.simplify},
                {"--fit", "SHAPE", "Replace each shape by the smallest of these around it", &flags->fit, fit_names()},
                {"--pixels-per-meter", "N", "Box2D: scene units in a metre (default: 32)", &options.pixels_per_meter},
                {"--y-axis",
                 "WAY",
                 "Where y points in the engine (default: up for Box2D, else down)",
                 &flags->y_axis,
                 {"up", "down"}},
                {"--check", "", "Write nothing; exit 1 if the stored output is not what would be written",
                 &flags->check},
                {"--depfile", "PATH", "List the files that each output is made from, for Make or Ninja",
                 &flags->depfile},
                {"--report", "PATH", "Write every shape's pieces, area and deviation as JSON", &flags->report},
                {"--stats", "", "Print times and memory on standard error", &flags->stats},
                {"--stats-json", "PATH", "Write the same as JSON, one line for each scene", &flags->stats_json},
            },
        .examples = {{"collide bake level.tmx --merge --target godot4 -o level.tscn",
                      "One seamless body for each layer"},
                     {"collide bake level.tmx --merge --chains --target box2d", "Floors that nothing snags on"},
                     {"collide bake hero.png --simplify 1.5 --max-vertices 8", "A hitbox from a sprite"},
                     {"collide bake levels/*.tmx -o baked --check", "Fail if the stored data is out of date"}},
        .run = [flags](Console& console) { return BakeRun(*flags, console).run(); },
    };
    add_input_options(command.options, flags->input);
    return command;
}

}  // namespace collide::cli
