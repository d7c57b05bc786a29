// Which files a suite covers, and where their snapshots are.
#pragma once

#include <string>
#include <vector>

#include "suite/suite.hpp"

namespace collide {

// One test on one file.
struct Job {
    std::size_t test = 0;        // a place in the suite
    std::string file;            // from the suite's folder
    std::string path;            // from the current folder
    std::string snapshot;        // the same; empty if the test takes none
    bool owns_snapshot = false;  // false if an earlier job has the same one
};

struct Plan {
    std::vector<Job> jobs;                         // by test, then file
    std::vector<std::vector<FileGlob>> unmatched;  // by test
};

// Throws Error if two tests would keep different things in one snapshot.
Plan plan_suite(const Suite& suite);

// The snapshots in the folder of `test` that no job of any test has.
std::vector<std::string> orphaned_snapshots(const Suite& suite, const Plan& plan, const SuiteTest& test);

}  // namespace collide
