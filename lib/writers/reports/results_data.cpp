// Results for other programs: JSON, JUnit XML and SARIF. None holds a time, so the same run gives the same bytes.
#include <algorithm>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "platform/paths.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"
#include "writers/reports/change_text.hpp"
#include "writers/reports/code_help.hpp"
#include "writers/reports/results.hpp"
#include "writers/xml_text.hpp"

namespace collide {
namespace {

template <class Items, class Format>
std::string as_json_list(const Items& items, const Format& format) {
    std::string out = "[";
    for (const auto& item : items) out.append(out.size() > 1 ? "," : "").append(format(item));
    return out + ']';
}

std::string diagnostic_json(const Diagnostic& diagnostic) {
    std::string out;
    append_diagnostic(out, diagnostic);
    return out;
}

std::string place_json(const ChangedPlace& place) {
    const auto cell_json = [](const auto& cell) { return fmt::format("[{},{}]", cell[0], cell[1]); };
    return fmt::format(R"({{"change":"{}","bounds":[{},{},{},{}],"area":{}{}}})", place.added ? "added" : "removed",
                       measured(place.bounds.min.x), measured(place.bounds.min.y), measured(place.bounds.max.x),
                       measured(place.bounds.max.y), measured(place.area),
                       place.cells.empty() ? "" : ",\"cells\":" + as_json_list(place.cells, cell_json));
}

std::string finding_json(const Finding& finding) {
    std::string out = diagnostic_json(finding.diagnostic);
    out.pop_back();
    if (!finding.other.empty()) out += ",\"other\":" + json_string(finding.other);
    if (!finding.former.empty()) out += ",\"former\":" + json_string(finding.former);
    if (finding.amount) out += ",\"amount\":" + measured(*finding.amount);
    if (!finding.repeats.empty())
        out += ",\"repeats\":" + as_json_list(finding.repeats, [](const std::string& id) { return json_string(id); });
    if (!finding.places.empty()) out += ",\"places\":" + as_json_list(finding.places, place_json);
    return out + '}';
}

std::string check_json(const CheckResult& check) {
    return fmt::format("\n{{\"test\":{},\"file\":{},\"check\":{},\"status\":\"{}\",\"excepted\":{},\"findings\":{}}}",
                       json_string(check.test), json_string(check.file), json_string(check.name),
                       kVerdictNames[static_cast<std::size_t>(check.verdict)], check.excepted,
                       as_json_list(check.findings, finding_json));
}

std::string junit_counts(std::span<const CheckResult> checks) {
    const auto count = [&](Verdict verdict) {
        return std::count_if(checks.begin(), checks.end(),
                             [&](const CheckResult& check) { return check.verdict == verdict; });
    };
    return fmt::format(R"(tests="{}" failures="{}" errors="{}")", checks.size(), count(Verdict::failed),
                       count(Verdict::error));
}

std::string junit_case(const CheckResult& check) {
    const std::string head = fmt::format(R"(    <testcase classname="{0}" name="{1}: {2}" file="{1}")",
                                         xml_escaped(check.test), xml_escaped(check.file), xml_escaped(check.name));
    if (check.findings.empty()) return head + "/>\n";
    std::string lines;
    for (const Finding& finding : check.findings) {
        lines += xml_escaped(printable(finding_line(finding))) + '\n';
        for (const std::string& line : place_lines(finding, limits::kPlacesShown)) lines += fmt::format("  {}\n", line);
    }
    if (check.verdict == Verdict::passed || check.verdict == Verdict::updated) {
        return fmt::format("{}>\n      <system-out>{}</system-out>\n    </testcase>\n", head, lines);
    }
    const Diagnostic& first = check.findings[0].diagnostic;
    const std::size_t more = check.findings.size() - 1;
    return fmt::format("{0}>\n      <{1} type=\"{2}\" message=\"{3}{4}\">{5}</{1}>\n    </testcase>\n", head,
                       check.verdict == Verdict::error ? "error" : "failure", first.code,
                       xml_escaped(printable(describe_problem(first))),
                       more == 0 ? "" : fmt::format(" (and {} more)", more), lines);
}

std::string file_uri(std::string_view path) {
    std::string uri = path.starts_with('/') ? "file://" : "";
    const std::string_view drive = uri.empty() ? root_of(path) : "";
    if (!drive.empty()) uri.append("file:///").append(drive);
    for (const char c : path.substr(path.starts_with("./") ? 2 : drive.size())) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                           std::string_view("-._~/").find(c) != std::string_view::npos;
        uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

// In SARIF's plain text, braces make placeholders and `[text](target)` makes a link.
std::string sarif_message(std::string_view text) {
    std::string out;
    const bool may_link = text.find("](") != std::string_view::npos;
    for (const char c : printable(text)) {
        if (may_link && (c == '[' || c == ']' || c == '\\')) out += '\\';
        out.append(c == '{' || c == '}' ? 2 : 1, c);
    }
    return fmt::format(R"({{"text":{}}})", json_string(out));
}

std::string sarif_rule(const std::string& code) {
    const CodeHelp help = help_for(code);
    return fmt::format(
        "\n"
        R"({{"id":"{}","shortDescription":{},"fullDescription":{},"help":{}}})",
        code, sarif_message(help.title), sarif_message(help.description), sarif_message(help.advice));
}

std::string sarif_result(const CheckResult& check, const Finding& finding, std::size_t rule) {
    const Diagnostic& diagnostic = finding.diagnostic;
    std::string text;
    for (const std::string& line : annotation_lines(check, finding)) text.append(text.empty() ? "" : "; ").append(line);
    const std::string shape =
        diagnostic.shape.empty() ? ""
                                 : fmt::format(R"(,"logicalLocations":[{{"name":{}}}])", json_string(diagnostic.shape));
    return fmt::format(
        "\n"
        R"({{"ruleId":"{}","ruleIndex":{},"level":"{}","message":{},"locations":[{{"physicalLocation":)"
        R"({{"artifactLocation":{{"uri":"{}"}},"region":{{"startLine":{}}}}}{}}}],"properties":{{"test":{},"check":{}}}}})",
        diagnostic.code, rule, severity_name(diagnostic.severity), sarif_message(text),
        file_uri(diagnostic.file.empty() ? check.file : diagnostic.file), std::max(diagnostic.line, 1U), shape,
        json_string(check.test), json_string(check.name));
}

}  // namespace

std::string lint_json(const CheckResult& check) {
    const auto count = [&](Severity severity) {
        return std::count_if(check.findings.begin(), check.findings.end(),
                             [&](const Finding& finding) { return finding.diagnostic.severity == severity; });
    };
    return fmt::format(R"({{"format":"collide-lint/1","scene":{},"findings":{},"summary":{{"error":{},"warning":{}}}}})"
                       "\n",
                       json_string(check.file), as_json_list(check.findings, finding_json), count(Severity::error),
                       count(Severity::warning));
}

std::string results_json(const Results& results) {
    if (results.kind == RunKind::diff) {
        return fmt::format("{{\"format\":\"collide-diff/1\",\"old\":{},\"new\":{},\"changes\":{}}}\n",
                           json_string(results.subject), json_string(results.checks[0].file),
                           as_json_list(results.checks[0].findings, finding_json));
    }
    return fmt::format(
        "{{\"format\":\"collide-results/1\",\"suite\":{},\"checks\":{},\n\"warnings\":{},"
        "\"summary\":{{\"checks\":{},\"passed\":{},\"failed\":{},\"error\":{},\"updated\":{}}}}}\n",
        json_string(results.subject), as_json_list(results.checks, check_json),
        as_json_list(results.warnings, diagnostic_json), results.checks.size(), results.count(Verdict::passed),
        results.count(Verdict::failed), results.count(Verdict::error), results.count(Verdict::updated));
}

std::string results_junit(const Results& results) {
    std::string out = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"collide\" {}>\n",
                                  junit_counts(results.checks));
    for (const std::span<const CheckResult> checks : checks_by_test(results)) {
        out += fmt::format("  <testsuite name=\"{}\" {} skipped=\"0\">\n", xml_escaped(checks[0].test),
                           junit_counts(checks));
        for (const CheckResult& check : checks) out += junit_case(check);
        out += "  </testsuite>\n";
    }
    return out + "</testsuites>\n";
}

std::string results_sarif(const Results& results, std::string_view version) {
    std::vector<std::string> codes;
    std::string list;
    for (const CheckResult& check : results.checks) {
        for (const Finding& finding : check.findings) {
            const auto rule = static_cast<std::size_t>(std::find(codes.begin(), codes.end(), finding.diagnostic.code) -
                                                       codes.begin());
            if (rule == codes.size()) codes.push_back(finding.diagnostic.code);
            list.append(list.empty() ? "" : ",").append(sarif_result(check, finding, rule));
        }
    }
    return fmt::format(
        R"({{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{{"tool":{{"driver":)"
        R"({{"name":"collide","version":"{}","rules":{}}}}},"invocations":[{{"executionSuccessful":{}}}],"results":[{}]}}]}})"
        "\n",
        version, as_json_list(codes, sarif_rule), results.count(Verdict::error) == 0, list);
}

}  // namespace collide
