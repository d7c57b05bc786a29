// Results as a page with no script: the failures with their pictures, then every check.
#include <fmt/core.h>

#include "render/finding_picture.hpp"
#include "render/html.hpp"
#include "render/svg.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"
#include "writers/reports/results.hpp"
#include "writers/xml_text.hpp"

namespace collide {
namespace {

constexpr std::string_view kResultsStyle = R"(
body{font:15px/1.45 system-ui,sans-serif;color:#1e293b;background:#f1f5f9;margin:0 auto;padding:24px;max-width:1140px}
h1{font-size:24px;margin:0}h2{font-size:16px;margin:0}p{margin:4px 0}h1,h2,p,td{overflow-wrap:anywhere}
section,details{background:#fff;border:1px solid #dbe2ea;border-radius:8px;padding:16px;margin:16px 0}
summary{cursor:pointer;font-weight:600}
.findings{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(440px,100%),1fr));gap:0 24px}
figure{margin:12px 0 0;padding-top:8px;border-top:1px solid #e2e8f0}svg{max-width:100%;height:auto}
.place{color:#475569;font:13px ui-monospace,monospace}
.passed{color:#15803d}.failed,.error{color:#be123c}.updated{color:#a16207}
table{border-collapse:collapse;margin-top:8px}td,th{padding:2px 20px 2px 0;text-align:left}
)";

std::string page_text(std::string_view text) {
    return xml_escaped(printable(text));
}

std::string verdict_badge(Verdict verdict) {
    return fmt::format(R"(<span class="{0}">{0}</span>)", kVerdictNames[static_cast<std::size_t>(verdict)]);
}

std::string check_section(const CheckResult& check, RunKind kind, std::size_t& pictures_left) {
    const std::string title = kind == RunKind::test
                                  ? verdict_badge(check.verdict) + ' ' + page_text(check.test + ": " + check.name)
                                  : page_text(check.file);
    std::string out = fmt::format("<section>\n<h2>{}</h2>\n<div class=\"findings\">\n", title);
    std::size_t drawn = 0;
    for (const Finding& finding : check.findings) {
        const Diagnostic& diagnostic = finding.diagnostic;
        out += fmt::format("<figure><figcaption><p class=\"place\">{} [{}]</p><p>{}</p></figcaption>\n",
                           page_text(describe_place(diagnostic)), diagnostic.code,
                           page_text(describe_problem(diagnostic)));
        if (drawn < limits::kPicturesPerFile && pictures_left > 0) {
            if (const std::optional<Picture> picture = finding_picture(check, finding)) {
                write_svg(*picture, [&](std::string_view text) { out += text; });
                ++drawn;
                --pictures_left;
            }
        }
        out += "</figure>\n";
    }
    return out + "</div>\n</section>\n";
}

}  // namespace

std::string results_html(const Results& results) {
    constexpr std::string_view kCommands[] = {"lint", "test", "diff"};
    const std::string command =
        page_text(fmt::format("collide {} {}", kCommands[static_cast<std::size_t>(results.kind)], results.subject));
    const bool good = results.count(Verdict::failed) + results.count(Verdict::error) == 0;
    std::string out = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{0}</title>\n"
        "<style>{1}</style>\n</head>\n<body>\n<h1 class=\"{2}\">{3}</h1>\n<p class=\"place\">{0}</p>\n",
        command, kResultsStyle, good ? "passed" : "failed", results_summary(results));
    std::size_t pictures_left = limits::kPicturesPerReport;
    for (const CheckResult& check : results.checks) {
        if (!check.findings.empty()) out += check_section(check, results.kind, pictures_left);
    }
    if (results.kind == RunKind::test) {
        out +=
            "<details>\n<summary>All "
            "checks</summary>\n<table>\n<tr><th>test</th><th>file</th><th>check</th><th>result</th></tr>\n";
        for (const CheckResult& check : results.checks) {
            out += fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n", page_text(check.test),
                               page_text(check.file), page_text(check.name), verdict_badge(check.verdict));
        }
        out += "</table>\n</details>\n";
    }
    return out + "</body>\n</html>\n";
}

}  // namespace collide
