// Results for a terminal and for a CI log.
#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/text.hpp"
#include "writers/reports/change_text.hpp"
#include "writers/reports/results.hpp"
#include "writers/table.hpp"

namespace collide {
namespace {

std::size_t count_files(std::span<const CheckResult> checks, const std::string& except) {
    std::set<std::string_view> files;
    for (const CheckResult& check : checks) {
        if (check.file != except) files.insert(check.file);
    }
    return files.size();
}

// `2 of 7 files`, `the suite` or both.
std::string failed_files(const Results& results) {
    std::set<std::string_view> failed;
    for (const CheckResult& check : results.checks) {
        if (check.verdict == Verdict::failed || check.verdict == Verdict::error) failed.insert(check.file);
    }
    const bool in_suite = failed.erase(results.subject) > 0;
    if (failed.empty()) return "the suite";
    const std::size_t all = count_files(results.checks, results.subject);
    return fmt::format("{}{}{}", failed.size() < all ? with_separators(failed.size()) + " of " : "",
                       counted(all, "file"), in_suite ? " and the suite" : "");
}

Cell verdict_cell(Verdict verdict) {
    const Cell cells[] = {
        {"ok", Style::green}, {"FAIL", Style::red}, {"ERROR", Style::red}, {"updated", Style::yellow}};
    return cells[static_cast<std::size_t>(verdict)];
}

// The lines of each finding, with its places. The contacts come last, summed up.
std::vector<std::string> table_entries(const Findings& findings, std::string_view indent, std::size_t most_places,
                                       bool colour) {
    std::vector<std::string> entries;
    for (const Finding& finding : findings) {
        if (is_contact_change(finding)) continue;
        std::string& entry = entries.emplace_back(indent);
        entry += diagnostic_line(finding.diagnostic, false, colour);
        // A whole new layer would bury the other changes.
        const bool is_whole =
            finding.diagnostic.code == "shape-appeared" || finding.diagnostic.code == "shape-vanished";
        for (const std::string& line : place_lines(finding, is_whole ? limits::kPlacesShown : most_places))
            entry += fmt::format("{}  {}\n", indent, line);
    }
    for (const Diagnostic& summary : contact_summaries(findings))
        entries.emplace_back(indent) += diagnostic_line(summary, false, colour);
    return entries;
}

std::string check_details(const CheckResult& check, bool colour) {
    const Cell verdict = verdict_cell(check.verdict);
    std::string out = fmt::format("{} {}\n", styled(verdict.text, verdict.style, colour),
                                  styled(check.test + ": " + check.name, Style::bold, colour));
    const std::vector<std::string> entries = table_entries(check.findings, "  ", limits::kPlacesShown, colour);
    for (std::size_t i = 0; i < std::min(entries.size(), limits::kFindingsShown); ++i) out += entries[i];
    if (entries.size() > limits::kFindingsShown) {
        out += fmt::format("  and {} more, which --format json lists\n",
                           with_separators(entries.size() - limits::kFindingsShown));
    }
    return out + '\n';
}

std::string suite_table(const Results& results, bool colour) {
    std::string out;
    std::string housekeeping;
    bool updating_helps = false;
    for (const CheckResult& check : results.checks) {
        if (check.verdict == Verdict::updated && check.findings[0].diagnostic.code.starts_with("snapshot-")) {
            for (const Finding& finding : check.findings)
                housekeeping += diagnostic_line(finding.diagnostic, false, colour);
        } else if (check.verdict != Verdict::passed) {
            out += check_details(check, colour);
        }
        updating_helps = updating_helps ||
                         (check.verdict == Verdict::failed && (check.name == "snapshot" || check.name == "orphans") &&
                          check.findings[0].diagnostic.code != "nothing-tested");
    }
    if (!housekeeping.empty()) out += housekeeping + '\n';
    Table table{{{}, {}, {"", true}, {"", true}, {}}};
    for (const std::span<const CheckResult> checks : checks_by_test(results)) {
        std::array<std::size_t, 4> counts{};
        std::size_t excepted = 0;
        for (const CheckResult& check : checks) {
            ++counts[static_cast<std::size_t>(check.verdict)];
            excepted += check.excepted;
        }
        Verdict worst = Verdict::passed;
        std::string notes;
        for (const Verdict verdict : {Verdict::error, Verdict::failed, Verdict::updated}) {
            const auto place = static_cast<std::size_t>(verdict);
            if (counts[place] == 0) continue;
            if (worst == Verdict::passed) worst = verdict;
            notes += verdict == Verdict::error
                         ? ", " + counted(counts[place], "error")
                         : fmt::format(", {} {}", with_separators(counts[place]), kVerdictNames[place]);
        }
        if (excepted > 0) notes += ", " + counted(excepted, "known exception");
        table.rows.push_back({verdict_cell(worst),
                              {checks[0].test},
                              {counted(count_files(checks, results.subject), "file")},
                              {counted(checks.size(), "check")},
                              {notes.empty() ? notes : notes.substr(2), Style::dim}});
    }
    out += format_table(table, colour);
    const bool good = results.count(Verdict::failed) + results.count(Verdict::error) == 0;
    out += '\n' + styled(results_summary(results), good ? Style::green : Style::red, colour) + '\n';
    if (updating_helps) out += "If the changes are meant, accept them with --update.\n";
    return out;
}

// GitHub reads percent codes, and a property must hold no `:` or `,`.
std::string workflow_text(std::string_view text, std::string_view reserved) {
    std::string out;
    for (const char c : printable(text)) {
        out += c == '%' || reserved.find(c) != std::string_view::npos ? fmt::format("%{:02X}", c) : std::string(1, c);
    }
    return out;
}

std::string workflow_command(const CheckResult& check, const Finding& finding, RunKind kind) {
    constexpr std::string_view kLevels[] = {"notice", "warning", "error"};
    const Diagnostic& diagnostic = finding.diagnostic;
    const std::string title = kind == RunKind::test ? check.test + ": " + check.name : diagnostic.code;
    std::string text;
    for (const std::string& line : annotation_lines(check, finding))
        text.append(text.empty() ? "" : "%0A").append(workflow_text(line, ""));
    return fmt::format("::{} file={},line={},title={}::{}\n", kLevels[static_cast<std::size_t>(diagnostic.severity)],
                       workflow_text(diagnostic.file.empty() ? check.file : diagnostic.file, ":,"),
                       std::max(diagnostic.line, 1U), workflow_text(title, ":,"), text);
}

// GitHub shows only the first ten, so what repeats a line, and then contacts, come after all the rest.
std::string workflow_commands(std::span<const CheckResult> checks, RunKind kind) {
    std::string out;
    std::string repeats;
    std::string contacts;
    std::set<std::tuple<std::string_view, std::uint32_t, std::string_view>> seen;
    for (const CheckResult& check : checks) {
        for (const Finding& finding : check.findings) {
            const Diagnostic& said = finding.diagnostic;
            const bool is_new = seen.emplace(said.file, said.line, said.code).second;
            (is_contact_change(finding) ? contacts : is_new ? out : repeats) += workflow_command(check, finding, kind);
        }
    }
    return out + repeats + contacts;
}

// A check that passed may not have seen everything.
std::string left_out_commands(const Results& results) {
    std::string out;
    for (Diagnostic warning : results.warnings) {
        if (!says_left_out(warning, results.kind)) continue;
        warning.severity = Severity::warning;
        out += workflow_command({.file = warning.file}, {warning}, RunKind::diff);
    }
    return out;
}

std::string lint_table_lines(const CheckResult& check, bool colour) {
    std::string out;
    for (const Finding& finding : check.findings) out += diagnostic_line(finding.diagnostic, true, colour);
    return out;
}

Tally tally_of(const Results& results) {
    Tally tally;
    for (const CheckResult& check : results.checks) tally.add(check);
    return tally;
}

std::string lint_summary(const Tally& tally) {
    const auto [notes, warnings, errors] = tally.findings;
    const std::string files = counted(tally.files.size(), "file");
    if (notes + warnings + errors == 0) return "no findings in " + files;
    return fmt::format("{} and {} in {}", counted(errors, "error"), counted(warnings, "warning"), files);
}

}  // namespace

void Tally::add(const CheckResult& check) {
    for (const Finding& finding : check.findings) ++findings[static_cast<std::size_t>(finding.diagnostic.severity)];
    files.insert(check.file);
}

std::vector<std::span<const CheckResult>> checks_by_test(const Results& results) {
    std::vector<std::span<const CheckResult>> groups;
    for (const CheckResult& check : results.checks) {
        if (groups.empty() || groups.back()[0].test != check.test) groups.emplace_back(&check, 0);
        groups.back() = {groups.back().data(), groups.back().size() + 1};
    }
    return groups;
}

std::string diagnostic_line(const Diagnostic& diagnostic, bool with_severity, bool colour) {
    const std::string place = describe_place(diagnostic);
    constexpr Style kSeverityStyles[] = {Style::cyan, Style::yellow, Style::red};
    const Style style = kSeverityStyles[static_cast<std::size_t>(diagnostic.severity)];
    const std::string severity = with_severity ? styled(severity_name(diagnostic.severity), style, colour) + ": " : "";
    return fmt::format("{}: {}{} {}\n", styled(place.empty() ? "collide" : place, Style::bold, colour), severity,
                       styled(describe_problem(diagnostic), Style::plain, colour),
                       styled('[' + diagnostic.code + ']', Style::dim, colour));
}

std::string finding_line(const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    return fmt::format("{}: {} [{}]", describe_place(diagnostic), describe_problem(diagnostic), diagnostic.code);
}

std::vector<std::string> annotation_lines(const CheckResult& check, const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const bool is_elsewhere = !diagnostic.file.empty() && diagnostic.file != check.file;
    std::vector<std::string> lines = place_lines(finding, limits::kPlacesShown);
    lines.insert(
        lines.begin(),
        fmt::format("{}: {}{}", diagnostic.file.empty() ? check.file : describe_place(diagnostic),
                    describe_problem(diagnostic), is_elsewhere ? fmt::format(" (checking {})", check.file) : ""));
    return lines;
}

bool says_left_out(const Diagnostic& note, RunKind kind) {
    constexpr std::string_view kCodes[] = {"no-geometry",  "unsupported",  "unseen-collision", "unknown-place",
                                           "missing-node", "bad-tile-id",  "bad-tile-data",    "flattened",
                                           "placeholder",  "empty-sprite", "mixed-dimensions", "frame-mismatch",
                                           "missing-file"};
    const bool is_note = note.severity == Severity::note;
    if (note.code == "unevaluated-track") return !is_note;
    // A note with no line is of a file that has nothing to leave out, such as a menu. To compare two is a mistake.
    if (note.code == "no-geometry" && is_note && note.line == 0) return kind == RunKind::diff;
    return std::ranges::find(kCodes, note.code) != std::end(kCodes);
}

bool never_ran(const Results& results) {
    if (results.checks.empty() || results.count(Verdict::error) < results.checks.size()) return false;
    return results.kind != RunKind::test || results.checks[0].file == results.subject;
}

std::string results_summary(const Results& results) {
    if (results.kind != RunKind::lint && never_ran(results))
        return results.kind == RunKind::diff ? "the files could not be compared" : "the suite could not be run";
    if (results.kind == RunKind::lint) return lint_summary(tally_of(results));
    if (results.kind == RunKind::diff) {
        const std::size_t total = results.checks[0].findings.size();
        return total == 0 ? "no differences" : counted(total, "difference");
    }
    const std::string files = counted(count_files(results.checks, results.subject), "file");
    const std::size_t bad = results.count(Verdict::failed) + results.count(Verdict::error);
    const std::size_t updated = results.count(Verdict::updated);
    const std::string checks = counted(results.checks.size(), "check");
    return (bad == 0 ? fmt::format("{} passed, in {}", checks, files)
                     : fmt::format("{} of {} failed, in {}", with_separators(bad), checks, failed_files(results))) +
           (updated == 0 ? "" : fmt::format("; {} updated", with_separators(updated)));
}

std::optional<std::string> lint_lines(const CheckResult& check, ResultsFormat format, bool colour) {
    if (format == ResultsFormat::github) return workflow_commands({&check, 1}, RunKind::lint);
    if (format != ResultsFormat::json && format != ResultsFormat::table) return std::nullopt;
    if (format == ResultsFormat::json) return lint_json(check);
    return check.verdict == Verdict::error ? "" : lint_table_lines(check, colour);
}

std::string lint_ending(const Tally& tally, ResultsFormat format, bool colour) {
    if (format == ResultsFormat::json) return "";
    return styled(lint_summary(tally), Style::bold, colour && format == ResultsFormat::table) + '\n';
}

std::string results_text(const Results& results, ResultsFormat format, bool colour, std::string_view version) {
    if (format == ResultsFormat::junit) return results_junit(results);
    if (format == ResultsFormat::sarif) return results_sarif(results, version);
    std::string out;
    if (results.kind == RunKind::lint) {
        for (const CheckResult& check : results.checks) out += lint_lines(check, format, colour).value_or("");
        return out + lint_ending(tally_of(results), format, colour);
    }
    if (format == ResultsFormat::json) return results_json(results);
    if (format == ResultsFormat::github)
        return workflow_commands(results.checks, results.kind) + left_out_commands(results) + results_summary(results) +
               '\n';
    if (results.kind == RunKind::test) return suite_table(results, colour);
    for (const std::string& entry : table_entries(results.checks[0].findings, "", SIZE_MAX, colour)) out += entry;
    // Like diff, a comparison of equal files says nothing.
    return out.empty() ? out : out + styled(results_summary(results), Style::bold, colour) + '\n';
}

}  // namespace collide
