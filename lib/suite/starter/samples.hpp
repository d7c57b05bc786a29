// Turning guesses about single shapes into a few WHATs, which will also hold for the shapes that are added later.
//
// Shapes that no WHAT but an id tells apart are one sample. A sample gets the broadest WHAT that takes no sample of
// another kind: its class if that is what it was judged by, else its layer, its class, its name, its tile. Where there
// is none, it is left as it is.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/guess/roles.hpp"
#include "suite/starter/guess.hpp"
#include "support/function_ref.hpp"

namespace collide {

struct Sample {
    ShapeAttributes attributes;
    RoleGuess guess;
    bool is_tiles = false;
    std::vector<std::string> whats;  // that take it, the likeliest first
};

using Samples = std::vector<Sample>;

Samples samples_of(const Scene& scene);

// Adds those that are new.
void add_samples(Samples& pool, const Samples& more);

// Whether the same WHATs take a sample of each, and their roles differ.
bool disagree(const Samples& some, const Samples& others);

struct RoleWhats {
    std::vector<std::pair<Role, std::vector<std::string>>> roles;  // in the order in which they must apply
    Guesses guesses;
};

RoleWhats role_whats(const Samples& samples);

// WHATs that take only samples that are `wanted`, and as many of them as can be.
std::vector<std::string> whats_for(const Samples& samples, FunctionRef<bool(const Sample&)> wanted);

// Whether reading a file with these samples would warn that the WHAT seems mistyped.
bool seems_mistyped(const std::string& what, const Samples& samples);

}  // namespace collide
