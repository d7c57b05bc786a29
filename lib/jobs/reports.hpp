// The reports that lint, test and diff have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/batch.hpp"
#include "writers/reports/results.hpp"

namespace collide {

struct ReportPaths {
    std::string output;                   // the main report
    std::optional<ResultsFormat> format;  // its format; by default its extension's
    std::string json;
    std::string junit;
    std::string sarif;
    std::string html;
    std::string version;  // the program's, for SARIF
};

class Reports {
public:
    // `when_piped` is the format of a main report that has no other, and is not on a terminal. Unless `must_finish`,
    // writing the only report throws ClosedPipe once its reader has gone.
    Reports(const ReportPaths& paths, ResultsFormat when_piped, Outputs& outputs, Reporter& reporter,
            bool must_finish = true);

    bool wants_pictures() const;

    // Writes one scene's lint at once, in the formats that allow it. Returns whether write() needs it for another.
    bool write_early(const CheckResult& check);

    // Writes the rest of what `run` gives, and commits the outputs. If `run` throws Error, the reports get that error
    // before it goes on, so that none from an earlier run survives. `files` are the suite, or the inputs.
    Results write_outcome(RunKind kind, const std::vector<std::string>& files, FunctionRef<Results()> run);

private:
    struct Report {
        OutputFile* file;
        ResultsFormat format;
        bool is_asked_for = true;  // else it leaves refused files to standard error
        bool has_begun = false;
    };

    void write(const Results& results);
    void write_failure(RunKind kind, const std::vector<std::string>& files, const Diagnostic& failure);
    std::string text_of(const Report& report, const Results& results) const;

    const ReportPaths& paths_;
    Outputs& outputs_;
    Reporter& reporter_;
    std::vector<Report> reports_;  // the main one last
    Tally written_early_;
};

}  // namespace collide
