// What a run of lint, a suite or a comparison found.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "rules/snapshot/snapshot.hpp"

namespace collide {

enum class Verdict : std::uint8_t { passed, failed, error, updated };

// In the order of Verdict.
inline constexpr std::string_view kVerdictNames[] = {"passed", "failed", "error", "updated"};

// One rule, or the snapshot, on one file.
struct CheckResult {
    std::string test;
    std::string file;
    std::string name;
    Verdict verdict = Verdict::passed;
    Findings findings;         // why it failed, the error, or the changes that were accepted
    std::size_t excepted = 0;  // findings that the suite knows about
    // For pictures, where they were asked for and there are findings. Either may be null.
    std::shared_ptr<const Snapshot> before;
    std::shared_ptr<const Snapshot> after;
};

enum class RunKind : std::uint8_t { lint, test, diff };

struct Results {
    RunKind kind = RunKind::test;
    std::string subject;  // the suite, or the old file
    std::vector<CheckResult> checks;
    Diagnostics warnings;                 // from reading
    std::vector<std::string> files_read;  // by a suite
    // For the page alone: what else the readers said, and the command line that accepts a suite's changes.
    Diagnostics notes = {};
    std::string accept_command = {};

    std::size_t count(Verdict verdict) const {
        std::size_t total = 0;
        for (const CheckResult& check : checks) total += check.verdict == verdict ? 1 : 0;
        return total;
    }
};

}  // namespace collide
