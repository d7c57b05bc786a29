// Running a suite.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rules/results.hpp"
#include "suite/suite.hpp"

namespace collide {

struct RunOptions {
    bool update = false;
    bool keep_orphans = false;  // even when updating
    bool pictures = false;
    std::vector<std::string> filters;  // a test's name or a file's path must match one; as a glob, or else as a part
    unsigned shard = 1;                // from 1
    unsigned shards = 1;
    std::function<void(double)> progress;  // takes the share of files done, from any thread
    std::shared_ptr<Projects> projects;
};

// Files run in parallel. What concerns a whole test (globs that match nothing, stale exceptions, orphaned snapshots) is
// checked in the first shard, unless a filter leaves out some of the test's files. Throws Error if a write fails or
// nothing is left to run.
Results run_suite(const Suite& suite, const RunOptions& options = {});

}  // namespace collide
