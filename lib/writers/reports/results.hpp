// Reports of lint, suites and comparisons, as docs/results.md describes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rules/results.hpp"

namespace collide {

enum class ResultsFormat : std::uint8_t { table, json, junit, sarif, github, html };

// In the order of ResultsFormat.
inline constexpr std::string_view kResultsFormatNames[] = {"table", "json", "junit", "sarif", "github", "html"};

std::string results_table(const Results& results, bool colour);
std::string results_json(const Results& results);
std::string results_junit(const Results& results);
std::string results_sarif(const Results& results, std::string_view version);

// Workflow commands that annotate each finding, then the summary.
std::string results_github(const Results& results);

// `3 of 40 checks failed, in 6 files`, or what stands for it in lint and diff.
std::string results_summary(const Results& results);

// `level.tmx:12: shape "spawn" at (4, 5): overlaps "wall" by 2 [no-overlap]`, not yet made safe for any medium.
std::string finding_line(const Finding& finding);

// The checks of each test, or of the whole run if it is not a suite's.
std::vector<std::span<const CheckResult>> checks_by_test(const Results& results);

}  // namespace collide
