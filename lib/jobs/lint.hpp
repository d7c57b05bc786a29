// The faults in each scene's geometry.
#pragma once

#include "jobs/reports.hpp"
#include "rules/lint/lint.hpp"

namespace collide {

struct LintJob {
    Inputs inputs;
    LintOptions options;
    ReportPaths reports;
    std::optional<Severity> fail_on;
};

// False if there is a finding of the severity `fail_on`, or a worse one.
bool run_lint(const LintJob& job, Reporter& reporter);

}  // namespace collide
