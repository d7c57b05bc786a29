// A first suite for a project that has none.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "readers/project.hpp"
#include "support/diagnostic.hpp"

namespace collide {

struct StarterOptions {
    std::string folder;
    std::string suite_path;           // where it will be saved
    std::vector<std::string> images;  // globs, from `folder`, of the pictures whose pixels are collision
    std::shared_ptr<Projects> projects;
};

struct Starter {
    std::string text;          // empty if there is nothing to guard
    std::string account;       // what was guessed and proposed, and why, as lines for people
    Diagnostics warnings;      // one for each file that looks like an asset and is not guarded
    std::size_t pictures = 0;  // that were not asked for
};

// One test for each kind of asset, and `assets` with the guesses. Its rules hold today: lint's findings are listed as
// exceptions. Throws Error if a glob of `images` matches no picture.
Starter starter_suite(const StarterOptions& options);

}  // namespace collide
