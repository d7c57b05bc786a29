// Running one test on one file.
#pragma once

#include <set>
#include <utility>

#include "rules/results.hpp"
#include "suite/exceptions.hpp"
#include "suite/plan.hpp"

namespace collide {

struct JobOptions {
    bool update = false;           // accept the file as its snapshot
    bool pictures = false;         // keep the geometry of what fails
    bool exceptions_only = false;  // run only the rules that have exceptions
    std::shared_ptr<Projects> projects;
    std::shared_ptr<godot::FileCache> godot_files;
};

struct JobResult {
    std::vector<CheckResult> checks;
    Diagnostics warnings;
    Diagnostics notes;  // from reading, if there are to be pictures
    std::vector<std::string> files_read;
    std::set<std::string> matched;                          // of the WHATs in rules' lists
    std::vector<std::pair<std::string, Diagnostic>> slips;  // those that seem mistyped, going by this file alone
    ExceptionUse exceptions;
    bool complete = true;  // false if an error kept a rule from running
};

// Bad input becomes a check with the verdict `error`; only a failed write throws.
JobResult run_job(const Suite& suite, const Job& job, const JobOptions& options);

}  // namespace collide
