// A first suite for a project that has none.
#pragma once

#include <string>

#include "support/diagnostic.hpp"

namespace collide {

struct Starter {
    std::string text;
    Diagnostics skipped;  // a warning for each file that looks like an asset but cannot be read
};

// One test for each folder and kind of asset under `folder`, and one for all Godot scenes, for a suite to be saved at
// `suite_path`. Its rules hold today: lint's findings are listed as exceptions. Throws Error if there is no asset.
Starter starter_suite(const std::string& folder, const std::string& suite_path);

}  // namespace collide
