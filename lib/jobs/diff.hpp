// How two versions of a file differ. Each is a scene in any format, a snapshot, or either in a Git revision.
#pragma once

#include "geometry/tolerance.hpp"
#include "jobs/reports.hpp"

namespace collide {

struct DiffJob {
    Inputs inputs{.files = {"", ""}};  // the old, and the new
    double tolerance = tolerance::kDefaultSnapshot;
    bool no_contacts = false;
    ReportPaths reports;
};

// False if they differ.
bool run_diff(const DiffJob& job, Reporter& reporter);

}  // namespace collide
