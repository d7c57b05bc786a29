// A starter suite's `assets`: as few entries as give every file the options that were guessed for it.
#pragma once

#include <string>
#include <vector>

#include "suite/starter/survey.hpp"

namespace collide {

struct AssetEntries {
    std::vector<std::string> entries;  // as JSON
    std::string account;               // each guess with its reason, as lines for people
};

// Gives the levels among `assets` their roles.
AssetEntries settle_options(std::vector<Asset>& assets, const Listing& listing);

}  // namespace collide
