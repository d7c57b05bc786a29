// The rules themselves. Each is given what its selectors matched, which is never nothing, except for `exists`.
#pragma once

#include "rules/rule.hpp"

namespace collide {

struct RuleInput {
    const Rule& rule;
    const PreparedScene& prepared;
    ShapeIndices a;
    ShapeIndices b;  // the same as `a` if the rule has no `b`

    Finding fault(std::size_t index, std::string message, std::optional<double> amount = {}) const;
    Finding file_fault(std::string message, std::optional<double> amount = {}) const;

    // A failure, unless the rule allows it.
    Findings nothing_tested(const std::string& why) const;

    // Lengths that differ by no more than this near the shape are equal.
    double slack(std::size_t index) const;
};

Findings check(const NoOverlap& spec, const RuleInput& input);
Findings check(const NoContact& spec, const RuleInput& input);
Findings check(const Clearance& spec, const RuleInput& input);
Findings check(const MustTouch& spec, const RuleInput& input);
Findings check(const MustOverlap& spec, const RuleInput& input);
Findings check(const Inside& spec, const RuleInput& input);
Findings check(const NoTunnelling& spec, const RuleInput& input);
Findings check(const MaxPieces& spec, const RuleInput& input);
Findings check(const MaxVertices& spec, const RuleInput& input);
Findings check(const SizeRange& spec, const RuleInput& input);
Findings check(const Exists& spec, const RuleInput& input);
Findings check(const FitsSprite& spec, const RuleInput& input);
Findings check(const LintOptions& spec, const RuleInput& input);

// ` in space "3"`, or nothing for the default space.
std::string in_space_named(const std::string& space);

}  // namespace collide
