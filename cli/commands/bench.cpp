#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "commands/commands.hpp"
#include "json/writing.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "writers/table.hpp"

namespace collide::cli {
namespace {

// Beyond this many shapes, testing every pair takes seconds a run, so it is timed only when asked for.
constexpr std::size_t kPairwiseTimedUpTo = 30'000;

struct BenchFlags {
    std::string output;
    std::string format;
    std::vector<std::string> indexes;
    unsigned repeats = 5;
    Inputs inputs;
    SearchFlags search;
};

struct Timing {
    std::string_view phase;
    std::vector<double> ms;

    double minimum() const { return *std::min_element(ms.begin(), ms.end()); }
    double spread() const { return *std::max_element(ms.begin(), ms.end()) - minimum(); }
    double median() const {
        std::vector<double> sorted = ms;
        std::sort(sorted.begin(), sorted.end());
        return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
    }
};

struct IndexTimings {
    IndexKind asked;
    ContactStats stats;
    std::size_t contacts = 0;
    std::array<Timing, 3> phases{{{"broad", {}}, {"narrow", {}}, {"total", {}}}};
};

struct BenchResult {
    std::string scene;
    std::size_t shapes = 0;
    Timing prepare{"prepare", {}};
    std::vector<IndexTimings> indexes;
};

std::vector<IndexTimings> indexes_to_time(const BenchFlags& flags, std::size_t shapes) {
    const std::vector<std::string> all(std::begin(kIndexNames), std::end(kIndexNames));
    std::vector<IndexTimings> indexes;
    for (const std::string& name : flags.indexes.empty() ? all : flags.indexes) {
        const auto kind = static_cast<IndexKind>(std::find(all.begin(), all.end(), name) - all.begin());
        if (kind != IndexKind::pairwise || shapes <= kPairwiseTimedUpTo || !flags.indexes.empty())
            indexes.push_back({kind, {}});
    }
    return indexes;
}

// Each repeat takes every index in turn, so that a busy moment is spread over them all.
template <int D>
std::optional<BenchResult> time_scene(const Scene& scene, const BenchFlags& flags, const Batch& batch,
                                      Reporter& reporter) {
    BenchResult result{scene.name, scene.shapes.size()};
    result.indexes = indexes_to_time(flags, result.shapes);
    ContactOptions options = contact_options(flags.search);
    for (unsigned repeat = 0; repeat < flags.repeats; ++repeat) {
        const Stopwatch clock;
        const World<D> world(scene);
        result.prepare.ms.push_back(clock.elapsed_ms());
        if (repeat == 0 && !batch.accept(world.warnings)) return std::nullopt;
        // Surfaces are found on first use, which must not count against whichever index comes first.
        options.index.kind = IndexKind::automatic;
        find_contacts(world, options);
        for (IndexTimings& timings : result.indexes) {
            reporter.show_progress(scene.name, static_cast<double>(repeat) / flags.repeats);
            options.index.kind = timings.asked;
            const Contacts<D> contacts = find_contacts(world, options);
            timings.stats = contacts.stats;
            timings.contacts = contacts.list.size();
            timings.phases[0].ms.push_back(contacts.stats.broad_ms);
            timings.phases[1].ms.push_back(contacts.stats.narrow_ms);
            timings.phases[2].ms.push_back(contacts.stats.broad_ms + contacts.stats.narrow_ms);
        }
    }
    return result;
}

std::string bench_table(const BenchResult& result, bool colour) {
    Table table{{{"index"}, {"phase"}, {"min ms", true}, {"median ms", true}, {"spread ms", true}}};
    const auto add = [&](const std::string& index, const Timing& timing) {
        const Style style = timing.phase == "total" ? Style::bold : Style::plain;
        auto& row = table.rows.emplace_back(std::vector<Cell>{{index}, {std::string(timing.phase), style}});
        for (const double ms : {timing.minimum(), timing.median(), timing.spread()})
            row.push_back({fmt::format("{:.3f}", ms), style});
    };
    add("any", result.prepare);
    for (const IndexTimings& timings : result.indexes) {
        std::string name(index_name(timings.asked));
        if (timings.asked == IndexKind::automatic) name += fmt::format(" ({})", index_name(timings.stats.index));
        for (const Timing& timing : timings.phases) add(std::exchange(name, ""), timing);
    }
    return format_table(table, colour) +
           fmt::format("{}: {} among {}; {} on {}\n", styled(result.scene, Style::bold, colour),
                       counted(result.indexes[0].contacts, "contact"), counted(result.shapes, "shape"),
                       counted(result.prepare.ms.size(), "run"), counted(thread_count(), "thread"));
}

std::string bench_json(const BenchResult& result) {
    const auto member = [](const Timing& timing) {
        return fmt::format(R"("{}":{{"min":{:.3f},"median":{:.3f},"spread":{:.3f}}})", timing.phase, timing.minimum(),
                           timing.median(), timing.spread());
    };
    std::string out = R"({"format":"collide-bench/1","scene":)" + json_string(result.scene);
    out += fmt::format(R"(,"shapes":{},"threads":{},"repeats":{},"ms":{{{}}},"indexes":[)", result.shapes,
                       thread_count(), result.prepare.ms.size(), member(result.prepare));
    for (const IndexTimings& timings : result.indexes) {
        out += fmt::format(R"({}{{"index":"{}","used":"{}","candidates":{},"contacts":{},"ms":{{{},{},{}}}}})",
                           out.back() == '[' ? "\n" : ",\n", index_name(timings.asked), index_name(timings.stats.index),
                           timings.stats.candidates, timings.contacts, member(timings.phases[0]),
                           member(timings.phases[1]), member(timings.phases[2]));
    }
    return out + "]}\n";
}

bool run_bench(const BenchFlags& flags, Reporter& reporter) {
    if (flags.repeats == 0) throw Error("usage", "--repeats expects 1 or more");
    Batch batch(flags.inputs, reporter);
    OutputFile& out = batch.outputs().open(flags.output);
    const bool as_table = flags.format.empty() ? out.is_terminal() : flags.format == "table";
    batch.for_each_scene([&](Scene&& scene) {
        const auto result = with_dimension(
            scene, [&](auto dimension) { return time_scene<dimension()>(scene, flags, batch, reporter); });
        reporter.clear_progress();
        if (result)
            out.write(as_table ? bench_table(*result, reporter.colours(out.is_terminal())) : bench_json(*result));
    });
    if (!reporter.had_errors()) batch.outputs().commit();
    return true;
}

}  // namespace

Command bench_command() {
    const auto flags = std::make_shared<BenchFlags>();
    const Options options = {
        file_argument(flags->inputs),
        output_option(flags->output),
        {"-f,--format",
         "FORMAT",
         "The output's format (default: table on a terminal, else json)",
         &flags->format,
         {"table", "json"}},
        {"--repeats", "N", "Runs of each index (default: 5)", &flags->repeats},
        {"--broadphase", "INDEX",
         "Time only this index; repeatable (default: all, but pairwise only up to 30,000 shapes)", &flags->indexes,
         std::vector<std::string>(std::begin(kIndexNames), std::end(kIndexNames))},
        {"--cell-size", "D", "The grid's finest cell size", &flags->search.index.cell_size},
        {"--margin", "D", "As in check", &flags->search.margin},
        detail_option("As in check", flags->search),
    };
    return {"bench",
            "Time each spatial index on your own scene",
            options + input_options(flags->inputs),
            {{"collide bench level.json", "Compare the indexes"},
             {"collide bench level.json -j1 --repeats 20 -f json", "Steadier figures, for a script"}},
            [flags](Reporter& reporter) { return run_bench(*flags, reporter); }};
}

}  // namespace collide::cli
