#include "framework/result_outputs.hpp"

#include <algorithm>

#include "framework/command_line.hpp"
#include "framework/search_flags.hpp"
#include "render/html.hpp"

namespace collide::cli {
namespace {

std::optional<ResultsFormat> results_format_of(std::string_view path) {
    constexpr std::pair<std::string_view, ResultsFormat> kExtensions[] = {{".json", ResultsFormat::json},
                                                                          {".xml", ResultsFormat::junit},
                                                                          {".sarif", ResultsFormat::sarif},
                                                                          {".html", ResultsFormat::html}};
    for (const auto& [extension, format] : kExtensions) {
        if (path.ends_with(extension)) return format;
    }
    return std::nullopt;
}

std::string results_text(const Results& results, ResultsFormat format, bool colour) {
    switch (format) {
        case ResultsFormat::json: return results_json(results);
        case ResultsFormat::junit: return results_junit(results);
        case ResultsFormat::sarif: return results_sarif(results, program_version());
        case ResultsFormat::github: return results_github(results);
        case ResultsFormat::html: return results_html(results);
        case ResultsFormat::table: break;
    }
    return results_table(results, colour);
}

}  // namespace

void add_result_options(std::vector<Option>& options, ResultFlags& flags, const std::string& usual) {
    const std::vector<Option> shared = {
        {"-o,--output", "PATH", "Write here instead of to standard output", &flags.output},
        {"-f,--format", "FORMAT", "The report's format (default: by the output's extension, else " + usual + ")",
         &flags.format, choices_of(kResultsFormatNames)},
        {"--json", "PATH", "Also write the report as JSON", &flags.json},
        {"--junit", "PATH", "Also write it as JUnit XML", &flags.junit},
        {"--sarif", "PATH", "Also write it as SARIF", &flags.sarif},
        {"--html", "PATH", "Also write it as a page with pictures", &flags.html},
    };
    options.insert(options.end(), shared.begin(), shared.end());
}

ResultOutputs::ResultOutputs(const ResultFlags& flags, ResultsFormat when_piped, Console& console) : console_(console) {
    std::vector<std::string> paths{flags.output.empty() ? "-" : flags.output};
    const auto add = [&](const std::string& path, ResultsFormat format) {
        if (path.empty()) return;
        if (std::find(paths.begin(), paths.end(), path) != paths.end()) {
            throw Error("usage", "two reports would go to " + (path == "-" ? "standard output; use --format" : path));
        }
        paths.push_back(path);
        reports_.emplace_back(path).format = format;
    };
    add(flags.json, ResultsFormat::json);
    add(flags.junit, ResultsFormat::junit);
    add(flags.sarif, ResultsFormat::sarif);
    add(flags.html, ResultsFormat::html);
    Report& main = reports_.emplace_back(flags.output);
    main.format =
        !flags.format.empty()
            ? choice_named<ResultsFormat>(kResultsFormatNames, flags.format)
            : results_format_of(flags.output).value_or(main.file.is_terminal() ? ResultsFormat::table : when_piped);
}

bool ResultOutputs::wants_pictures() const {
    return std::any_of(reports_.begin(), reports_.end(),
                       [](const Report& report) { return report.format == ResultsFormat::html; });
}

void ResultOutputs::write(const Results& results) {
    console_.clear_progress();
    for (Report& report : reports_) {
        report.file.write(results_text(results, report.format, console_.colours(report.file.is_terminal())));
        report.file.commit();
    }
}

}  // namespace collide::cli
