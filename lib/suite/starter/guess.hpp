// One thing that a starter suite takes for granted, for the user to confirm.
#pragma once

#include <compare>
#include <string>
#include <vector>

namespace collide {

struct Guess {
    std::string verdict;  // a role, `not solid`, or the key of a reading option
    std::string what;
    std::string reason;

    friend auto operator<=>(const Guess&, const Guess&) = default;
};

using Guesses = std::vector<Guess>;

}  // namespace collide
