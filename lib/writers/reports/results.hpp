// Reports of lint, suites and comparisons, as docs/reference/results.md describes them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "rules/results.hpp"

namespace collide {

enum class ResultsFormat : std::uint8_t { table, json, junit, sarif, github, html };

// In the order of ResultsFormat.
inline constexpr std::string_view kResultsFormatNames[] = {"table", "json", "junit", "sarif", "github", "html"};

// `version` is the program's. The HTML page is not written here, but by render/html.hpp.
std::string results_text(const Results& results, ResultsFormat format, bool colour, std::string_view version);

// What a summary keeps of the checks.
struct Tally {
    std::array<std::size_t, 3> findings{};  // by severity
    std::set<std::string> files;

    void add(const CheckResult& check);
};

// The same text for lint, a scene at a time. There are no lines in a format that starts with its totals.
std::optional<std::string> lint_lines(const CheckResult& check, ResultsFormat format, bool colour);
std::string lint_ending(const Tally& tally, ResultsFormat format, bool colour);

// The formats that have a source file of their own, and what they share.
std::string lint_json(const CheckResult& check);
std::string results_json(const Results& results);
std::string results_junit(const Results& results);
std::string results_sarif(const Results& results, std::string_view version);

// `3 of 40 checks failed, in 6 files`, or what stands for it in lint and diff.
std::string results_summary(const Results& results);

// `level.tmx:12: shape "spawn" at (4, 5): overlaps "wall" by 2 [no-overlap]`, not yet made safe for any medium.
std::string finding_line(const Finding& finding);

// The same for a CI service, which may show it apart from its place: it names the file, and the one that was checked
// if that is another. The places of a change follow, a line for each.
std::vector<std::string> annotation_lines(const CheckResult& check, const Finding& finding);

// Whether a reader's message says that some geometry was not read.
bool says_left_out(const Diagnostic& note, RunKind kind);

// Whether an error kept the run from checking any file.
bool never_ran(const Results& results);

// A finding's line for a terminal, with its line end.
std::string diagnostic_line(const Diagnostic& diagnostic, bool with_severity, bool colour);

// The checks of each test, or of the whole run if it is not a suite's.
std::vector<std::span<const CheckResult>> checks_by_test(const Results& results);

}  // namespace collide
