// The options that steer the search for contacts, for every command that makes one.
#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/command.hpp"
#include "world/contacts.hpp"

namespace collide::cli {

struct SearchFlags {
    std::string index = "auto";
    std::optional<double> cell_size;
    double margin = 0;
    std::vector<std::string> between;
};

// --broadphase and --cell-size.
void add_index_options(std::vector<Option>& options, SearchFlags& flags);

// Those, --margin and --between.
void add_search_options(std::vector<Option>& options, SearchFlags& flags);

// Throws Error with the code `usage`.
ContactOptions contact_options(const SearchFlags& flags);

// A warning for each side of --between that names no layer, since that would hide every contact.
Diagnostics unmatched_layers(const ContactOptions& options, const Labels& labels, const std::string& scene);

// `count` numbers with commas between them, as in `40,-2.5`. Throws Error with the code `usage`.
std::vector<double> parse_numbers(std::string_view option, std::string_view text, std::size_t count);

// For an enum whose names are listed in its order.
inline std::vector<std::string> choices_of(std::span<const std::string_view> names) {
    return {names.begin(), names.end()};
}

template <class Enum>
Enum choice_named(std::span<const std::string_view> names, std::string_view name) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

}  // namespace collide::cli
