#include "framework/search_flags.hpp"

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/input.hpp"

namespace collide::cli {

void add_index_options(std::vector<Option>& options, SearchFlags& flags) {
    options.push_back({"--broadphase", "INDEX", "How to find nearby shapes; all give the same result", &flags.index,
                       choices_of(kIndexNames)});
    options.push_back(
        {"--cell-size", "D", "The grid's finest cell size (default: chosen from the shapes)", &flags.cell_size});
}

void add_search_options(std::vector<Option>& options, SearchFlags& flags) {
    options.push_back({"--margin", "D", "Also report pairs at most D apart, as near", &flags.margin});
    options.push_back(
        {"--between", "LAYER,LAYER", "Test only these pairs of layers (globs); repeatable", &flags.between});
    add_index_options(options, flags);
}

ContactOptions contact_options(const SearchFlags& flags) {
    ContactOptions options{{choice_named<IndexKind>(kIndexNames, flags.index), flags.cell_size}, flags.margin};
    if (flags.cell_size == 0.0) throw Error("usage", "--cell-size expects a number above 0");
    if (flags.margin > limits::kCoordinate)
        throw Error("usage", fmt::format("--margin expects at most {:g}", limits::kCoordinate));
    for (const std::string& pair : flags.between) {
        const std::size_t comma = pair.find(',');
        if (comma == 0 || comma == std::string::npos || comma + 1 == pair.size() || pair.rfind(',') != comma) {
            throw Error(
                "usage",
                fmt::format(
                    "--between expects two layers, as in actor,wall, not \"{}\" (write ? for a comma in a name)",
                    pair));
        }
        options.between.emplace_back(pair.substr(0, comma), pair.substr(comma + 1));
    }
    return options;
}

Diagnostics unmatched_layers(const ContactOptions& options, const Labels& labels, const std::string& scene) {
    std::set<std::string> globs;
    for (const auto& [first, second] : options.between) globs.insert({first, second});
    Diagnostics warnings;
    for (const std::string& glob : globs) {
        const std::optional<Diagnostic> warning = unmatched_layer(labels, glob);
        if (warning)
            warnings.push_back({.code = warning->code, .message = "--between: " + warning->message, .file = scene});
    }
    return warnings;
}

std::vector<double> parse_numbers(std::string_view option, std::string_view text, std::size_t count) {
    std::vector<double> numbers;
    for (std::string_view rest = text;; rest.remove_prefix(rest.find(',') + 1)) {
        double number = 0;
        if (!parse_decimal(rest.substr(0, rest.find(',')), number) || std::abs(number) > limits::kCoordinate) break;
        numbers.push_back(number);
        if (rest.find(',') != std::string_view::npos) continue;
        if (numbers.size() == count) return numbers;
        break;
    }
    throw Error("usage", fmt::format("{} expects {}, not \"{}\"", option,
                                     count == 1   ? "a number"
                                     : count == 2 ? "X,Y"
                                                  : "X,Y,Z",
                                     text));
}

}  // namespace collide::cli
