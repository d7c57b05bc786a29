// What a rule is given: the shapes that its selectors matched, which are never none, except for `exists`.
#pragma once

#include "rules/rule.hpp"

namespace collide {

struct RuleInput {
    const Rule& rule;
    const PreparedScene& prepared;
    ShapeIndices a;
    ShapeIndices b;     // the same as `a` if the rule has no `b`
    std::string level;  // if they are those of one level

    Finding fault(std::size_t index, std::string message, std::optional<double> amount = {}) const;
    Finding file_fault(std::string message, std::optional<double> amount = {}) const;

    // A failure, unless the rule allows it.
    Findings nothing_tested(const std::string& why) const;

    // Lengths that differ by no more than this near the shape are equal.
    double slack(std::size_t index) const;
};

// ` in space "3"`, or nothing for the default space.
std::string in_space_named(const std::string& space);

}  // namespace collide
