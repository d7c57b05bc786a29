#include "jobs/reports.hpp"

#include <algorithm>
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
    reports_.push_back({&main, main_format.value_or(main.is_terminal() ? ResultsFormat::table : when_piped)});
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
        if (lines) report.file->write(*lines);
        is_needed = is_needed || !lines;
    }
    return is_needed;
}

void Reports::write(const Results& results) {
    reporter_.clear_progress();
    outputs_.approve();
    for (const auto& [file, format, has_begun] : reports_) {
        const bool colour = reporter_.colours(file->is_terminal());
        file->write(has_begun                       ? lint_ending(written_early_, format, colour)
                    : format == ResultsFormat::html ? results_html(results)
                                                    : results_text(results, format, colour, paths_.version));
    }
    outputs_.commit();
}

}  // namespace collide
