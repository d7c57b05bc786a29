#include "jobs/query.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/commands.hpp"
#include "json/writing.hpp"
#include "world/reach/question.hpp"

namespace collide::cli {
namespace {

struct QueryFlags : QueryJob {
    SearchFlags search;
    std::vector<Use> uses;  // of the options that each ask one question
    std::vector<std::string> blockers;
    std::string by;
    std::string to;
    std::optional<double> radius;
};

// Turns the one-off options into the questions that they stand for.
class QuestionWriter {
public:
    explicit QuestionWriter(int dimensions) : dimensions_(static_cast<std::size_t>(dimensions)) {}

    std::vector<std::string> questions(const QueryFlags& flags) const {
        const auto given = [&](std::string_view option) {
            return std::any_of(flags.uses.begin(), flags.uses.end(),
                               [&](const Use& use) { return use.option == option; });
        };
        if (given("--sweep") == flags.by.empty()) throw Error("usage", "--sweep and --by go together");
        require_companions({given("--visible-from"), given("--reach"), flags.radius.has_value(),
                            !flags.blockers.empty(), !flags.to.empty()});
        if (given("--reach") && dimensions_ == 3) throw Error("not-in-3d", kReachIn3d, flags.inputs.files[0]);
        std::vector<std::string> lines;
        for (const Use& use : flags.uses) {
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
        if (use.option == "--visible-from") return "\"from\":" + at(use.value) + radius(flags) + blockers(flags);
        if (use.option == "--reach") {
            const std::string to = flags.to.empty() ? "" : ",\"to\":" + json(vector("--to", flags.to));
            return shape(use.option, use.value) + to + blockers(flags);
        }
        if (use.option == "--sweep") return shape(use.option, use.value) + ",\"by\":" + json(vector("--by", flags.by));
        if (use.option != "--ray") return shape(use.option, use.value);
        const std::size_t colon = use.value.find(':');
        if (colon == std::string::npos) {
            throw Error("usage", fmt::format("--ray expects FROM:TO, as in 0,0:100,40, not \"{}\"", use.value));
        }
        // One after the other, so that every compiler blames the same end.
        const std::string to = at(use.value.substr(colon + 1));
        return fmt::format(R"("from":{},"to":{})", at(use.value.substr(0, colon)), to);
    }

    std::vector<double> vector(std::string_view option, std::string_view text) const {
        return parse_numbers(option, text, dimensions_);
    }
    static std::string json(const std::vector<double>& values) { return fmt::format("[{}]", fmt::join(values, ",")); }

    std::string shape(std::string_view option, std::string_view text) const {
        return "\"shape\":" + shape_json(option, text, dimensions_);
    }

    static std::string radius(const QueryFlags& flags) {
        return flags.radius ? fmt::format(",\"radius\":{}", *flags.radius) : "";
    }

    static std::string blockers(const QueryFlags& flags) {
        std::string fields;
        for (const std::string& glob : flags.blockers)
            append_json_string(fields += &glob == flags.blockers.data() ? ",\"blockers\":[" : ",", glob);
        return flags.blockers.empty() ? fields : fields + ']';
    }

    std::size_t dimensions_;
};

}  // namespace

Command query_command() {
    const auto flags = std::make_shared<QueryFlags>();
    const Options options = {
        file_argument(flags->inputs),
        output_option(flags->output),
        {"--questions", "PATH", "Read the JSON questions from here instead of standard input", &flags->questions},
        {"--space", "NAME", "The space for questions that name none", &flags->space},
    };
    const Options one_offs = {
        {"--point", "X,Y", "Ask what is at this point", &flags->uses},
        {"--overlap", "SHAPE",
         "Ask what meets a shape: X,Y is a point, X,Y@R a circle, X,Y:X,Y a rect by its corners; or JSON",
         &flags->uses},
        {"--fits", "SHAPE", "Ask whether a shape can stand there", &flags->uses},
        {"--ray", "X,Y:X,Y", "Ask what a ray between two points hits first", &flags->uses},
        {"--sweep", "SHAPE", "Ask what a shape hits first when it moves", &flags->uses},
        {"--by", "X,Y", "The move for --sweep", &flags->by},
        {"--nearest", "SHAPE", "Ask what is nearest to a shape", &flags->uses},
        {"--visible-from", "X,Y", "Ask what can be seen from a point", &flags->uses},
        {"--radius", "D", "How far --visible-from sees", &flags->radius},
        {"--reach", "SHAPE", "Ask where a convex shape can slide to, and whether it can leave the level", &flags->uses},
        {"--to", "X,Y", "Find --reach a path to this place", &flags->to},
        blockers_option(flags->blockers),
    };
    const auto run = [flags](Reporter& reporter) {
        flags->index = contact_options(flags->search).index;
        flags->one_offs = [&asked = *flags](int dimensions) { return QuestionWriter(dimensions).questions(asked); };
        run_query(*flags, reporter);
        return true;
    };
    return {
        "query",
        "Answer questions about a scene: rays, sweeps, overlaps, visibility, reach",
        options + grouped("Asking on the command line", one_offs) + index_options(flags->search) +
            stats_options(flags->stats, flags->stats_json) + input_options(flags->inputs),
        {{"collide query level.tmx --ray 0,0:100,40", "Cast one ray"},
         {"collide query level.json --sweep 40,20@8 --by 0,200", "Drop a ball of radius 8"},
         {"collide query level.tmx --reach 20,72:32,96 --to 164,84", "Find where a player can go, and a path"},
         {"collide query level.json < questions.ndjson > answers.ndjson", "Answer a batch, one JSON question a line"}},
        run};
}

}  // namespace collide::cli
