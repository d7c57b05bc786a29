// Level collision data for each scene, in a target's format.
#pragma once

#include "bake/bake.hpp"
#include "jobs/batch.hpp"

namespace collide {

struct BakedScene {
    Baked baked;
    double bake_ms = 0;
    std::optional<std::string> file;  // none if its warnings were not accepted
};

BakedScene bake_scene(const Scene& scene, const BakeOptions& options, FunctionRef<bool(const Diagnostics&)> accept);

struct BakeJob {
    Inputs inputs;
    BakeOptions options;
    std::string output;  // a file or a folder; empty or `-`: standard output
    bool check = false;  // compare with the stored output, and write nothing but statistics
    std::string depfile;
    std::string report;
    bool stats = false;
    std::string stats_json;
};

// Inputs bake in parallel. False if the target rejects a shape, or if `check` finds a stale output.
bool run_bake(const BakeJob& job, Reporter& reporter);

}  // namespace collide
