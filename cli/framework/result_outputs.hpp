// The reports that lint, test and diff have in common.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "framework/command.hpp"
#include "support/output_file.hpp"
#include "writers/reports/results.hpp"

namespace collide::cli {

struct ResultFlags {
    std::string output;
    std::string format;
    std::string json;
    std::string junit;
    std::string sarif;
    std::string html;
};

// `usual` says what the format is when nothing chooses one.
void add_result_options(std::vector<Option>& options, ResultFlags& flags, const std::string& usual);

// Opens every report at once, so that a wrong path is known before the work is done.
class ResultOutputs {
public:
    // `when_piped` is the format of a main report that has no other, and is not on a terminal.
    ResultOutputs(const ResultFlags& flags, ResultsFormat when_piped, Console& console);

    bool wants_pictures() const;
    void write(const Results& results);

private:
    struct Report {
        explicit Report(const std::string& path) : file(path) { file.outlast_reader(); }

        OutputFile file;
        ResultsFormat format = ResultsFormat::table;
    };

    Console& console_;
    std::deque<Report> reports_;  // the main one last
};

}  // namespace collide::cli
