// Pieces of a suite file, laid out for people to edit.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace collide {

std::string joined_with(const std::vector<std::string>& items, std::string_view separator);

// `["a", "b"]`.
std::string quoted_list(const std::vector<std::string>& items);

// `"key": ["a", "b"]` for a line that starts at column `indent`, broken where it would be long.
std::string list_member(std::string_view key, const std::vector<std::string>& items, std::size_t indent);

// An entry of `assets` or `tests`, with a line for each of `members`.
std::string entry_text(const std::vector<std::string>& members);

}  // namespace collide
