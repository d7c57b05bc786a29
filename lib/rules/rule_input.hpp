// The rules themselves. Each is given what its selectors matched, which is never nothing, except for `exists`.
#pragma once

#include "rules/rule.hpp"

namespace collide {

struct Subject {
    const Rule& rule;
    const Asset& asset;
    Places a;
    Places b;  // the same as `a` if the rule has no `b`

    Finding fault(std::size_t place, std::string message, std::optional<double> amount = {}) const;
    Finding file_fault(std::string message, std::optional<double> amount = {}) const;

    // A failure, unless the rule allows it.
    Findings nothing_tested(const std::string& why) const;

    // Lengths that differ by no more than this near the shape are equal.
    double slack(std::size_t place) const;
};

Findings check(const NoOverlap& demand, const Subject& subject);
Findings check(const NoContact& demand, const Subject& subject);
Findings check(const Clearance& demand, const Subject& subject);
Findings check(const MustTouch& demand, const Subject& subject);
Findings check(const MustOverlap& demand, const Subject& subject);
Findings check(const Inside& demand, const Subject& subject);
Findings check(const NoTunnelling& demand, const Subject& subject);
Findings check(const MaxPieces& demand, const Subject& subject);
Findings check(const MaxVertices& demand, const Subject& subject);
Findings check(const SizeRange& demand, const Subject& subject);
Findings check(const Exists& demand, const Subject& subject);
Findings check(const FitsSprite& demand, const Subject& subject);
Findings check(const LintOptions& demand, const Subject& subject);

// ` in space "3"`, or nothing for the default space.
std::string in_space_named(const std::string& space);

}  // namespace collide
