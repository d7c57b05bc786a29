// Files that people will try and that are not read: what each is, and what to give instead.
#pragma once

#include <string>
#include <string_view>

#include "json/value.hpp"

namespace collide {

// Each gives nothing for a file that it does not know.
std::string describe_foreign_file(std::string_view bytes);
std::string describe_foreign_json(const JsonValue& root);

// For formats without a signature, once the content has told nothing.
std::string describe_foreign_extension(std::string_view path);

}  // namespace collide
