// Level collision data for each scene, in a target's format.
#pragma once

#include "bake/options.hpp"
#include "jobs/batch.hpp"
#include "writers/reports/depfile.hpp"

namespace collide {

struct BakeJob {
    Inputs inputs;
    BakeOptions options;
    std::string output;  // a file or a folder; empty or `-`: standard output
    bool check = false;  // compare with the stored output, and write nothing but statistics
    std::string depfile;
    BuildTool depfile_for = BuildTool::either;
    std::string report;
    bool stats = false;
    std::string stats_json;
    std::optional<std::string> split;  // a KEY; `output` is then a folder
};

// Inputs bake in parallel. False if the target rejects a shape, or if `check` finds a stale output.
bool run_bake(const BakeJob& job, Reporter& reporter);

}  // namespace collide
