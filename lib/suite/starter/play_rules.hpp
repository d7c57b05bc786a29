// The rules that a game wants of its levels, each for the levels in which it holds today.
#pragma once

#include <string>
#include <vector>

#include "suite/starter/survey.hpp"

namespace collide {

struct PlayRule {
    std::string name;
    std::string text;            // as JSON
    std::vector<Asset*> levels;  // may be none
    std::size_t holds_in = 0;    // the rest of those have nothing for it to test
    std::string objection;       // the first fault in a level that it is not for, if there is any
};

// `levels` are all Godot scenes, or none is.
std::vector<PlayRule> propose_play_rules(const std::vector<Asset*>& levels);

}  // namespace collide
