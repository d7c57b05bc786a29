#include "jobs/reports.hpp"

#include <algorithm>
#include <new>
#include <set>

#include "render/html.hpp"

namespace collide {

Reports::Reports(const ReportPaths& paths, ResultsFormat when_piped, Outputs& outputs, Reporter& reporter,
                 bool must_finish)
    : paths_(paths), outputs_(outputs), reporter_(reporter) {
    const struct {
        const std::string& path;
        ResultsFormat format;
        std::string_view extension;
    } extras[] = {{paths.json, ResultsFormat::json, ".json"},
                  {paths.junit, ResultsFormat::junit, ".xml"},
                  {paths.sarif, ResultsFormat::sarif, ".sarif"},
                  {paths.html, ResultsFormat::html, ".html"}};
    std::optional<ResultsFormat> main_format = paths.format;
    std::set<std::string> taken{paths.output.empty() ? "-" : paths.output};
    for (const auto& [path, format, extension] : extras) {
        if (!main_format && paths.output.ends_with(extension)) main_format = format;
        if (path.empty()) continue;
        if (!taken.insert(path).second)
            throw Error("usage", "two reports would go to " + (path == "-" ? "standard output; use --format" : path));
        reports_.push_back({&outputs.open(path), format});
    }
    OutputFile& main = outputs.open(paths.output);
    reports_.push_back({&main, main_format.value_or(main.is_terminal() ? ResultsFormat::table : when_piped),
                        paths.format || !paths.output.empty()});
    if (!must_finish && reports_.size() == 1) return;
    for (const Report& report : reports_) report.file->outlast_reader();
}

bool Reports::wants_pictures() const {
    return std::any_of(reports_.begin(), reports_.end(),
                       [](const Report& report) { return report.format == ResultsFormat::html; });
}

bool Reports::write_early(const CheckResult& check) {
    reporter_.clear_progress();
    written_early_.add(check);
    bool is_needed = false;
    for (Report& report : reports_) {
        const auto lines = lint_lines(check, report.format, reporter_.colours(report.file->is_terminal()));
        report.has_begun = lines.has_value();
        if (lines && (report.is_asked_for || check.verdict != Verdict::error)) report.file->write(*lines);
        is_needed = is_needed || !lines;
    }
    return is_needed;
}

Results Reports::write_outcome(RunKind kind, const std::vector<std::string>& files, FunctionRef<Results()> run) {
    Results results;
    try {
        results = run();
    } catch (const Error& error) {
        write_failure(kind, files, error.diagnostic());
        throw;
    } catch (const std::bad_alloc&) {
        write_failure(kind, files, out_of_memory({}).diagnostic());
        throw;
    }
    write(results);
    return results;
}

void Reports::write_failure(RunKind kind, const std::vector<std::string>& files, const Diagnostic& failure) try {
    if (outputs_.has_refused() || files.empty()) return;
    const char* name = kind == RunKind::test ? "suite" : kind == RunKind::diff ? "diff" : "lint";
    CheckResult check{name, kind == RunKind::diff ? files.back() : files[0], name, Verdict::error, {{failure}}};
    if (failure.file.empty()) check.findings[0].diagnostic.file = check.file;
    if (!written_early_.files.empty()) write_early(check);
    write({kind, kind == RunKind::lint ? "" : files[0], {check}});
} catch (const Error& error) {
    if (error.diagnostic().message != failure.message) reporter_.report(error.diagnostic());
}

void Reports::write(const Results& results) {
    reporter_.clear_progress();
    outputs_.approve();
    for (const Report& report : reports_) report.file->write(text_of(report, results));
    outputs_.commit();
}

std::string Reports::text_of(const Report& report, const Results& results) const {
    const bool colour = reporter_.colours(report.file->is_terminal());
    if (report.has_begun) return lint_ending(written_early_, report.format, colour);
    if (report.format == ResultsFormat::html) return results_html(results);
    if (!report.is_asked_for && never_ran(results)) return {};
    if (report.is_asked_for || report.format != ResultsFormat::json)
        return results_text(results, report.format, colour, paths_.version);
    std::string documents;
    for (const CheckResult& check : results.checks) {
        if (check.verdict != Verdict::error) documents += lint_json(check);
    }
    return documents;
}

}  // namespace collide
