// One rule of a suite, from its JSON.
#pragma once

#include "json/value.hpp"
#include "suite/suite.hpp"

namespace collide {

// `folder` is the suite's, and `read` gives the defaults for images. Throws Error.
SuiteRule read_rule(const JsonValue& value, const std::string& folder, const ReadOptions& read);

}  // namespace collide
