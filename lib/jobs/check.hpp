// Every contact in each scene.
#pragma once

#include "bake/options.hpp"
#include "jobs/batch.hpp"
#include "writers/reports/report.hpp"

namespace collide {

// One scene, ready for one search. It keeps nothing of the Scene.
template <int D>
struct Check {
    // Under a `fit`, the stand-ins are tested, and contacts that only they have are marked.
    Check(const Scene& scene, const ContactOptions& options, Fit fit = Fit::none);

    Contacts<D> contacts() const;

    const ContactOptions& search;
    World<D> world;  // its warnings end with those about `search`
    std::optional<World<D>> unfitted;
};

struct CheckJob {
    Inputs inputs;
    ContactOptions search;
    Fit fit = Fit::none;
    std::vector<std::string> explain;  // ids, two by two: describe these pairs instead of reporting
    std::optional<ContactKind> fail_on;
    std::string output;
    std::optional<ReportFormat> format;  // by default a table on a terminal, else JSON
    std::vector<std::string> with;       // see ReportOptions
    bool stats = false;
    std::string stats_json;
};

// False if there is a contact of the kind `fail_on`, or a closer one.
bool run_check(const CheckJob& job, Reporter& reporter);

}  // namespace collide
