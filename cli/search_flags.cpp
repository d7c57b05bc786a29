#include "search_flags.hpp"

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/text.hpp"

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
    const std::vector<std::string_view> layers(labels.layers().begin(), labels.layers().end());
    Diagnostics warnings;
    for (const auto& [first, second] : options.between) {
        for (const std::string& glob : {first, second}) {
            if (std::any_of(layers.begin(), layers.end(),
                            [&](std::string_view layer) { return glob_match(glob, layer); }))
                continue;
            warnings.push_back(
                {.code = "no-such-layer",
                 .message = fmt::format("--between: no layer matches \"{}\"{}", glob, did_you_mean(glob, layers)),
                 .file = scene});
            if (first == second) break;
        }
    }
    return warnings;
}

}  // namespace collide::cli
