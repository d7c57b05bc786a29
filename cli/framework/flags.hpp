// The options that several commands share.
#pragma once

#include <algorithm>
#include <span>

#include "bake/options.hpp"
#include "framework/command_line.hpp"
#include "jobs/reports.hpp"
#include "world/contacts.hpp"

namespace collide::cli {

Option files_argument(Inputs& inputs);
Option file_argument(Inputs& inputs);
Option output_option(std::string& path);
Option target_option(std::string help, Target& target);
Option fit_option(std::string help, Fit& fit);

// --from, --layer, --strict and the others that steer reading.
Options project_options(ProjectChoice& project);
Options input_options(Inputs& inputs);

// `usual` says what the format is when nothing chooses one.
Options report_options(ReportPaths& paths, const std::string& usual);

struct SearchFlags : ContactOptions {
    std::vector<std::string> layer_pairs;  // `between`, as it was typed
};

// --broadphase and --cell-size.
Options index_options(SearchFlags& flags);
// Those, --margin and --between.
Options search_options(SearchFlags& flags);
// --stats and --stats-json.
Options stats_options(bool& printed, std::string& json_path);
Option detail_option(std::string help, SearchFlags& flags);

// These two throw Error with the code `usage`.
ContactOptions contact_options(const SearchFlags& flags);
// `count` numbers with commas between them, as in `40,-2.5`.
std::vector<double> parse_numbers(std::string_view option, std::string_view text, std::size_t count);

// A SHAPE as JSON: `X,Y`, `X,Y@R`, `X,Y:X,Y`, or JSON already. Throws that Error too.
std::string shape_json(std::string_view option, std::string_view text, std::size_t dimensions);

Option blockers_option(std::vector<std::string>& whats);

// Which of these options were given.
struct Companions {
    bool visible_from;
    bool reach;
    bool radius;
    bool blockers;
    bool to;
};

// Throws that Error for one that would do nothing without another.
void require_companions(const Companions& given);

// Completes a command that reads nothing, and writes the `text` that its one argument chooses.
Command printing_command(Command command, std::function<std::string(const std::string&)> text);

// Makes `option` a choice among the `names` of an enum, which are in its order. `target` may be optional.
template <class Enum, class Stored>
Option enum_option(Option option, std::span<const std::string_view> names, Stored& target) {
    option.target = [names, &target](const std::string& name) {
        target = static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
    };
    option.choices = {names.begin(), names.end()};
    return option;
}

}  // namespace collide::cli
