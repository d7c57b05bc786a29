#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/commands.hpp"
#include "framework/inputs.hpp"
#include "framework/search_flags.hpp"
#include "jobs/answers.hpp"
#include "json/writing.hpp"
#include "support/line_stream.hpp"
#include "support/output_file.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

struct QueryFlags {
    std::string file;
    std::string questions = "-";
    std::string output;
    std::string space;
    InputFlags input;
    SearchFlags search;
    std::vector<Use> one_offs;
    std::vector<std::string> blockers;
    std::string by;
    std::optional<double> radius;
    bool stats = false;
    std::string stats_json;
};

// Turns the one-off options into the questions that they stand for.
class QuestionWriter {
public:
    explicit QuestionWriter(int dimensions) : dimensions_(static_cast<std::size_t>(dimensions)) {}

    std::vector<std::string> questions(const QueryFlags& flags) const {
        const auto given = [&](std::string_view option) {
            return std::any_of(flags.one_offs.begin(), flags.one_offs.end(),
                               [&](const Use& use) { return use.option == option; });
        };
        if (given("--sweep") == flags.by.empty()) throw Error("usage", "--sweep and --by go together");
        if (!given("--visible-from") && (flags.radius || !flags.blockers.empty())) {
            throw Error("usage", "--radius and --blockers go with --visible-from");
        }
        std::vector<std::string> lines;
        for (const Use& use : flags.one_offs) {
            lines.push_back(fmt::format(R"({{"op":"{}",{}}})",
                                        use.option == "--visible-from" ? "visible" : use.option.substr(2),
                                        fields(use, flags)));
        }
        return lines;
    }

private:
    std::string fields(const Use& use, const QueryFlags& flags) const {
        const auto at = [&](std::string_view text) { return json(vector(use.option, text)); };
        if (use.option == "--point") return "\"at\":" + at(use.value);
        if (use.option == "--visible-from") return "\"from\":" + at(use.value) + sight(flags);
        if (use.option == "--sweep") return shape(use.option, use.value) + ",\"by\":" + json(vector("--by", flags.by));
        if (use.option != "--ray") return shape(use.option, use.value);
        const std::size_t colon = use.value.find(':');
        if (colon == std::string::npos) {
            throw Error("usage", fmt::format("--ray expects FROM:TO, as in 0,0:100,40, not \"{}\"", use.value));
        }
        return fmt::format(R"("from":{},"to":{})", at(use.value.substr(0, colon)), at(use.value.substr(colon + 1)));
    }

    std::vector<double> vector(std::string_view option, std::string_view text) const {
        return parse_numbers(option, text, dimensions_);
    }
    static std::string json(const std::vector<double>& values) { return fmt::format("[{}]", fmt::join(values, ",")); }

    std::string shape(std::string_view option, std::string_view text) const {
        if (text.starts_with('{')) return fmt::format("\"shape\":{}", text);
        const std::size_t mark = text.find_first_of(":@");
        std::vector<double> position = vector(option, text.substr(0, mark));
        std::string fields = R"("type":"point")";
        if (mark != std::string_view::npos && text[mark] == '@') {
            fields = fmt::format(R"("type":"{}","radius":{})", dimensions_ == 2 ? "circle" : "sphere",
                                 parse_numbers(option, text.substr(mark + 1), 1)[0]);
        } else if (mark != std::string_view::npos) {
            std::vector<double> size = vector(option, text.substr(mark + 1));
            for (std::size_t axis = 0; axis < dimensions_; ++axis) {
                position[axis] = (position[axis] + size[axis]) / 2;
                size[axis] = 2 * std::abs(size[axis] - position[axis]);
            }
            fields = R"("type":"box","size":)" + json(size);
        }
        return fmt::format(R"("shape":{{{},"position":{}}})", fields, json(position));
    }

    static std::string sight(const QueryFlags& flags) {
        std::string fields = flags.radius ? fmt::format(",\"radius\":{}", *flags.radius) : "";
        for (const std::string& glob : flags.blockers)
            append_json_string(fields += &glob == flags.blockers.data() ? ",\"blockers\":[" : ",", glob);
        return flags.blockers.empty() ? fields : fields + ']';
    }

    std::size_t dimensions_;
};

template <int D>
void answer_batch(const QueryIndex<D>& index, const AnswerOptions& options, const std::vector<NumberedLine>& lines,
                  OutputFile& out, Diagnostics& failures) {
    constexpr std::size_t kLinesPerBlock = 256;
    std::vector<Diagnostics> failed(block_count(lines.size(), kLinesPerBlock));
    const auto answer_block = [&](Block block, std::string& text) {
        Answerer<D> answerer(index, options);
        for (std::size_t i = block.begin; i < block.end; ++i) {
            if (std::optional<Diagnostic> failure = answerer.answer(lines[i].text, lines[i].number, text))
                failed[block.index].push_back(*failure);
        }
    };
    parallel_text(lines.size(), kLinesPerBlock, answer_block, [&](std::string_view text) { out.write(text); });
    for (const Diagnostics& block : failed) failures.insert(failures.end(), block.begin(), block.end());
}

template <int D>
void answer_all(const QueryFlags& flags, Scene& scene, Stopwatch& clock, Console& console) {
    const double read_ms = clock.lap_ms();
    const std::vector<std::string> one_offs = QuestionWriter(D).questions(flags);
    if (one_offs.empty() && flags.file == "-" && flags.questions == "-") {
        throw Error("usage", "standard input cannot hold both the scene and the questions; give --questions PATH");
    }
    const World<D> world(scene);
    scene.shapes = std::vector<Shape>();
    if (!accept_warnings(world.warnings, flags.input, console)) return;
    const double prepare_ms = clock.lap_ms();
    const QueryIndex<D> index(world, contact_options(flags.search).index);
    const double index_ms = clock.lap_ms();

    AnswerOptions options{one_offs.empty() ? flags.questions : "", flags.input.read.base_dir};
    if (!flags.space.empty()) options.space = flags.space;
    OutputFile out(flags.output);
    std::size_t answered = 0;
    const auto answer = [&](const std::vector<NumberedLine>& lines) {
        Diagnostics failures;
        answer_batch(index, options, lines, out, failures);
        console.report(failures);
        answered += lines.size();
        return !lines.empty();
    };
    if (one_offs.empty()) {
        for (LineStream stream(flags.questions); answer(stream.next_batch());) continue;
    }
    for (const std::string& question : one_offs) answer({{question, 0}});
    out.commit();

    const double answer_ms = clock.lap_ms();
    if (flags.stats) {
        console.print(fmt::format("read {:.2f} ms, prepare {:.2f} ms, index {:.2f} ms, {} in {:.2f} ms\n", read_ms,
                                  prepare_ms, index_ms, counted(answered, "answer"), answer_ms));
    }
    if (flags.stats_json.empty()) return;
    write_file(
        flags.stats_json,
        fmt::format(
            R"({{"threads":{},"questions":{},"peak_memory_bytes":{},"ms":{{"read":{:.3f},"prepare":{:.3f},"index":{:.3f},"answer":{:.3f}}}}})"
            "\n",
            thread_count(), answered, peak_memory_bytes(), read_ms, prepare_ms, index_ms, answer_ms));
}

int run_query(const QueryFlags& flags, Console& console) {
    Stopwatch clock;
    Scene scene = read_scene(flags.file, read_options(flags.input, console));
    with_dimension(scene, [&](auto dimension) { answer_all<dimension()>(flags, scene, clock, console); });
    return kExitDone;
}

}  // namespace

Command query_command() {
    const auto flags = std::make_shared<QueryFlags>();
    std::vector<Option> options = {
        file_argument(flags->file),
        output_option(flags->output),
        {"--questions", "PATH", "Read the JSON questions from here instead of standard input", &flags->questions},
        {"--space", "NAME", "The space for questions that name none", &flags->space},
        {"--point", "X,Y", "Ask what is at this point", &flags->one_offs},
        {"--overlap", "SHAPE",
         "Ask what meets a shape: X,Y is a point, X,Y@R a circle, X,Y:X,Y a rect by its corners; or JSON",
         &flags->one_offs},
        {"--fits", "SHAPE", "Ask whether a shape can stand there", &flags->one_offs},
        {"--ray", "X,Y:X,Y", "Ask what a ray between two points hits first", &flags->one_offs},
        {"--sweep", "SHAPE", "Ask what a shape hits first when it moves", &flags->one_offs},
        {"--by", "X,Y", "The move for --sweep", &flags->by},
        {"--nearest", "SHAPE", "Ask what is nearest to a shape", &flags->one_offs},
        {"--visible-from", "X,Y", "Ask what can be seen from a point", &flags->one_offs},
        {"--radius", "D", "How far --visible-from sees", &flags->radius},
        {"--blockers", "GLOB", "The layers that block its sight (default: all); repeatable", &flags->blockers},
    };
    add_index_options(options, flags->search);
    options.push_back({"--stats", "", "Print times on standard error", &flags->stats});
    options.push_back({"--stats-json", "PATH", "Write the same as JSON", &flags->stats_json});
    add_input_options(options, flags->input);
    return {
        "query",
        "Answer questions about a scene: rays, sweeps, overlaps, visibility",
        options,
        {{"collide query level.tmx --ray 0,0:100,40", "Cast one ray"},
         {"collide query level.json --sweep 40,20@8 --by 0,200", "Drop a ball of radius 8"},
         {"collide query level.json < questions.ndjson > answers.ndjson", "Answer a batch, one JSON question a line"}},
        [flags](Console& console) { return run_query(*flags, console); }};
}

}  // namespace collide::cli
