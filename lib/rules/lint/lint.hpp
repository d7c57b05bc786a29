// Faults in geometry that need no configuration to find.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bake/options.hpp"
#include "rules/finding.hpp"
#include "rules/prepared_scene.hpp"

namespace collide {

namespace godot {
class FileCache;
}

struct LintCode {
    std::string_view name;
    Severity severity;
};

inline constexpr LintCode kLintCodes[] = {
    {"self-crossing", Severity::error},     {"zero-area", Severity::warning},    {"empty-shape", Severity::warning},
    {"sliver", Severity::warning},          {"duplicate", Severity::warning},    {"buried", Severity::warning},
    {"hairline-gap", Severity::warning},    {"tiny-step", Severity::warning},    {"target-rejects", Severity::error},
    {"open-mesh", Severity::warning},       {"non-manifold", Severity::warning}, {"flipped-face", Severity::warning},
    {"degenerate-face", Severity::warning}, {"zero-volume", Severity::warning},  {"uneven-scale", Severity::warning},
    {"inert-shape", Severity::warning},     {"blind-area", Severity::warning},
};

// The shape property that lists codes to ignore on it.
inline constexpr std::string_view kLintIgnoreProperty = "lint_ignore";

struct LintOptions {
    std::vector<std::string> select;  // codes; empty: all
    std::vector<std::string> ignore;  // `CODE` or `CODE:ID`, both globs
    std::optional<double> gap;        // the widest gap or step that is a slip; by default it follows the shapes' size
    std::vector<std::string> solids;  // globs of layers that count as one when looking for gaps and steps
    Target target = {};
    double pixels_per_meter = BakeOptions{}.pixels_per_meter;
    std::shared_ptr<godot::FileCache> godot_files = {};  // the run's, if it has one
    bool by_role = true;  // false: only a sensor's physics sets a shape apart from the solids
};

// Throws Error with the code `usage` for an unknown code, or if nothing is left to look for.
void validate(const LintOptions& options);

// In the order of the shapes, after any nodes that gave no shape. Throws Error past a limit.
Findings lint(const PreparedScene& prepared, const LintOptions& options = {});

}  // namespace collide
