#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "bake/false_contacts.hpp"
#include "bake/fit.hpp"
#include "commands/commands.hpp"
#include "framework/inputs.hpp"
#include "framework/search_flags.hpp"
#include "support/output_file.hpp"
#include "support/text.hpp"
#include "writers/reports/explanation.hpp"
#include "writers/reports/report.hpp"
#include "writers/reports/stats.hpp"

namespace collide::cli {
namespace {

struct CheckFlags {
    std::vector<std::string> files;
    InputFlags input;
    SearchFlags search;
    std::string output;
    std::string format;
    std::string detail = "full";
    std::string fail_on;
    std::string fit;
    bool swept = false;
    std::vector<std::string> explain;
    bool stats = false;
    std::string stats_json;
};

class CheckRun {
public:
    CheckRun(const CheckFlags& flags, Console& console)
        : flags_(flags), console_(console), search_(contact_options(flags.search)), out_(flags.output) {
        if (!flags.explain.empty() && (flags.swept || flags.format == "csv")) {
            throw Error(
                "usage",
                "--explain describes shapes where they stand, as text or JSON; leave out --swept and --format csv");
        }
        if (!flags.fail_on.empty()) out_.outlast_reader();
        if (!flags.stats_json.empty()) stats_out_.emplace(flags.stats_json);
        const std::string_view default_format = out_.is_terminal() ? "table" : "json";
        report_.format =
            choice_named<ReportFormat>(kReportFormatNames, flags.format.empty() ? default_format : flags.format);
        report_.pairs_only = flags.detail == "pairs";
        report_.fitted = !flags.fit.empty();
        report_.colour = console.colours(out_.is_terminal());
        search_.measure = !report_.pairs_only;
        search_.swept = report_.swept = flags.swept;
    }

    int run() {
        for_each_scene(flags_.files, flags_.input, console_, [&](Scene&& scene) {
            with_dimension(scene, [&](auto dimension) { check<dimension()>(scene); });
        });
        // With nothing to say, the old report is worth more than an empty one.
        if (!wrote_) return kExitDone;
        out_.commit();
        if (stats_out_) stats_out_->commit();
        if (!flags_.fail_on.empty()) require_something_tested();
        return failed_ ? kExitCheckFailed : kExitDone;
    }

private:
    template <int D>
    void check(Scene& scene) {
        RunStats stats{.scene = scene.name, .read_ms = clock_.lap_ms()};
        World<D> world(scene);
        std::optional<World<D>> unfitted;
        if (report_.fitted) {
            unfitted = std::exchange(world, World<D>(fit_scene(scene, fit_named(flags_.fit))));
            world.warnings = unfitted->warnings;
        }
        release_shapes(scene);
        for (Diagnostic& warning : unmatched_layers(search_, world.labels, world.name)) {
            world.warnings.push_back(std::move(warning));
        }
        if (!flags_.fail_on.empty()) layers_seen_.insert(world.labels.layers().begin(), world.labels.layers().end());
        if (!accept_warnings(world.warnings, flags_.input, console_)) return;
        if (!flags_.explain.empty()) return explain(world);
        if (flags_.swept && world.motions.empty()) {
            console_.report({Severity::note, "no-motion", "--swept: no shape has a motion", world.name});
        }
        stats.prepare_ms = clock_.lap_ms();

        search_.progress = [&](double share) { console_.show_progress(world.name, share); };
        Contacts<D> contacts = find_contacts(world, search_);
        if (unfitted) mark_false_contacts(contacts, *unfitted, search_);
        note_failures(contacts.counts);
        clock_.lap_ms();

        console_.clear_progress();
        if (!wrote_ && report_.format == ReportFormat::csv) out_.write(csv_header(report_));
        wrote_ = true;
        write_report(world, contacts, report_, [&](std::string_view text) { out_.write(text); });
        stats.write_ms = clock_.lap_ms();

        stats.shapes = world.size();
        stats.pieces = world.bodies.piece_count();
        stats.contacts = contacts.list.size();
        stats.search = contacts.stats;
        if (!flags_.stats && !stats_out_) return;
        stats.threads = thread_count();
        stats.peak_memory_bytes = peak_memory_bytes();
        if (flags_.stats) console_.print(stats_table(stats, console_.colours_errors()));
        if (stats_out_) stats_out_->write(stats_json(stats));
    }

    template <int D>
    void explain(const World<D>& world) {
        for (std::size_t i = 0; i + 1 < flags_.explain.size(); i += 2) {
            const Explanation<D> explanation = explain_pair(world, flags_.explain[i], flags_.explain[i + 1], search_);
            if (explanation.contact && explanation.not_tested.empty()) {
                std::array<std::size_t, 3> counts{};
                ++counts[static_cast<std::size_t>(explanation.contact->kind)];
                note_failures(counts);
            }
            const bool as_text = flags_.format.empty() || report_.format == ReportFormat::table;
            out_.write(as_text ? explanation_text(explanation, report_.colour) : explanation_json(explanation));
            wrote_ = true;
        }
    }

    // One level may lack a layer, but if all do, the name is wrong and the check could never fail.
    void require_something_tested() const {
        std::vector<std::string> globs = flags_.input.read.layers;
        for (const auto& [first, second] : search_.between) globs.insert(globs.end(), {first, second});
        for (const std::string& glob : globs) {
            const auto matches = [&](const std::string& layer) { return glob_match(glob, layer); };
            if (std::any_of(layers_seen_.begin(), layers_seen_.end(), matches)) continue;
            throw Error("no-such-layer", "--fail-on tested nothing on \"" + glob + "\": no scene has such a layer");
        }
    }

    static void release_shapes(Scene& scene) { scene.shapes = std::vector<Shape>(); }

    // Each kind also fails on the kinds before it: whatever is too near is too near when it overlaps.
    void note_failures(const std::array<std::size_t, 3>& counts) {
        if (flags_.fail_on.empty()) return;
        const auto last = choice_named<std::size_t>(kContactKindNames, flags_.fail_on);
        for (std::size_t kind = 0; kind <= last; ++kind) failed_ = failed_ || counts[kind] > 0;
    }

    const CheckFlags& flags_;
    Console& console_;
    ContactOptions search_;
    OutputFile out_;
    std::optional<OutputFile> stats_out_;
    ReportOptions report_;
    std::set<std::string> layers_seen_;
    Stopwatch clock_;
    bool wrote_ = false;
    bool failed_ = false;
};

}  // namespace

Command check_command() {
    const auto flags = std::make_shared<CheckFlags>();
    std::vector<Option> options = {
        files_argument(flags->files),
        output_option(flags->output),
        {"-f,--format", "FORMAT", "The report's format (default: table on a terminal, else json)", &flags->format,
         choices_of(kReportFormatNames)},
        {"--detail",
         "LEVEL",
         "With pairs, give only a, b and kind, which is quicker",
         &flags->detail,
         {"full", "pairs"}},
        {"--fail-on", "KIND", "Exit 1 on a contact of this kind or a closer one", &flags->fail_on,
         choices_of(kContactKindNames)},
        {"--fit", "SHAPE", "Test the smallest of these around each shape, and mark the false contacts", &flags->fit,
         fit_names()},
    };
    add_search_options(options, flags->search);
    options.push_back({"--swept", "", "Move each shape by its motion, and mark contacts that tunnel", &flags->swept});
    options.push_back({"--explain",
                       "A B",
                       "Instead of a report, show why these two shapes meet or do not",
                       &flags->explain,
                       {},
                       false,
                       2});
    options.push_back({"--stats", "", "Print times, counts and memory on standard error", &flags->stats});
    options.push_back({"--stats-json", "PATH", "Write the same as JSON, one line for each scene", &flags->stats_json});
    add_input_options(options, flags->input);
    return {"check",
            "Report every contact in each scene",
            options,
            {{"collide check level.json", "List the contacts"},
             {"collide check levels/*.tmx --between 'spawn,*' --fail-on overlap",
              "Fail if a spawn point is inside anything"},
             {"collide check level.json --margin 2 -f ndjson | jq 'select(.kind == \"near\")'",
              "Find gaps of up to 2 units"}},
            [flags](Console& console) { return CheckRun(*flags, console).run(); }};
}

}  // namespace collide::cli
