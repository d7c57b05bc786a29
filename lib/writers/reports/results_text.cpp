// Results for a terminal and for a CI log.
#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/text.hpp"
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

std::string terminal_line(const Finding& finding, bool with_severity, bool colour) {
    const Diagnostic& diagnostic = finding.diagnostic;
    constexpr Style kSeverityStyles[] = {Style::cyan, Style::yellow, Style::red};
    const Style style = kSeverityStyles[static_cast<std::size_t>(diagnostic.severity)];
    const std::string severity = with_severity ? styled(severity_name(diagnostic.severity), style, colour) + ": " : "";
    return fmt::format("{}: {}{} {}\n", styled(describe_place(diagnostic), Style::bold, colour), severity,
                       printable(describe_problem(diagnostic)),
                       styled('[' + diagnostic.code + ']', Style::dim, colour));
}

Cell verdict_cell(Verdict verdict) {
    const Cell cells[] = {
        {"ok", Style::green}, {"FAIL", Style::red}, {"ERROR", Style::red}, {"updated", Style::yellow}};
    return cells[static_cast<std::size_t>(verdict)];
}

std::string check_details(const CheckResult& check, bool colour) {
    const Cell verdict = verdict_cell(check.verdict);
    std::string out = fmt::format("{} {}\n", styled(verdict.text, verdict.style, colour),
                                  styled(check.test + ": " + check.name, Style::bold, colour));
    for (std::size_t i = 0; i < std::min(check.findings.size(), limits::kFindingsShown); ++i) {
        out += "  " + terminal_line(check.findings[i], false, colour);
    }
    if (check.findings.size() > limits::kFindingsShown) {
        out += fmt::format("  and {} more, which --format json lists\n",
                           with_separators(check.findings.size() - limits::kFindingsShown));
    }
    return out + '\n';
}

std::string suite_table(const Results& results, bool colour) {
    std::string out;
    std::string housekeeping;
    bool updating_helps = false;
    for (const CheckResult& check : results.checks) {
        if (check.verdict == Verdict::updated && check.findings[0].diagnostic.code.starts_with("snapshot-")) {
            for (const Finding& finding : check.findings) housekeeping += terminal_line(finding, false, colour);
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

}  // namespace

std::vector<std::span<const CheckResult>> checks_by_test(const Results& results) {
    std::vector<std::span<const CheckResult>> groups;
    for (const CheckResult& check : results.checks) {
        if (groups.empty() || groups.back()[0].test != check.test) groups.emplace_back(&check, 0);
        groups.back() = {groups.back().data(), groups.back().size() + 1};
    }
    return groups;
}

std::string finding_line(const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    return fmt::format("{}: {} [{}]", describe_place(diagnostic), describe_problem(diagnostic), diagnostic.code);
}

std::string results_summary(const Results& results) {
    std::array<std::size_t, 3> findings{};  // by severity
    for (const CheckResult& check : results.checks) {
        for (const Finding& finding : check.findings) ++findings[static_cast<std::size_t>(finding.diagnostic.severity)];
    }
    const std::size_t total = findings[0] + findings[1] + findings[2];
    if (results.kind == RunKind::diff) return total == 0 ? "no differences" : counted(total, "difference");
    const std::string files = counted(count_files(results.checks, results.subject), "file");
    if (results.kind == RunKind::lint) {
        return total == 0 ? "no findings in " + files
                          : fmt::format("{} and {} in {}", counted(findings[2], "error"),
                                        counted(findings[1], "warning"), files);
    }
    const std::size_t bad = results.count(Verdict::failed) + results.count(Verdict::error);
    const std::size_t updated = results.count(Verdict::updated);
    const std::string checks = counted(results.checks.size(), "check");
    return (bad == 0 ? fmt::format("{} passed, in {}", checks, files)
                     : fmt::format("{} of {} failed, in {}", with_separators(bad), checks, files)) +
           (updated == 0 ? "" : fmt::format("; {} updated", with_separators(updated)));
}

std::string results_table(const Results& results, bool colour) {
    if (results.kind == RunKind::test) return suite_table(results, colour);
    std::string out;
    for (const CheckResult& check : results.checks) {
        if (check.verdict == Verdict::error) continue;
        for (const Finding& finding : check.findings)
            out += terminal_line(finding, results.kind == RunKind::lint, colour);
    }
    // Like diff, a comparison of equal files says nothing.
    if (results.kind == RunKind::diff && out.empty()) return out;
    return out + styled(results_summary(results), Style::bold, colour) + '\n';
}

std::string results_github(const Results& results) {
    constexpr std::string_view kLevels[] = {"notice", "warning", "error"};
    std::string out;
    for (const CheckResult& check : results.checks) {
        for (const Finding& finding : check.findings) {
            const Diagnostic& diagnostic = finding.diagnostic;
            const std::string title = results.kind == RunKind::test ? check.test + ": " + check.name : diagnostic.code;
            out += fmt::format("::{} file={},line={},title={}::{}\n",
                               kLevels[static_cast<std::size_t>(diagnostic.severity)],
                               workflow_text(diagnostic.file, ":,"), std::max(diagnostic.line, 1U),
                               workflow_text(title, ":,"), workflow_text(describe_problem(diagnostic), ""));
        }
    }
    return out + results_summary(results) + '\n';
}

}  // namespace collide
