#include "api/access.hpp"
#include "geometry/tolerance.hpp"
#include "rules/lint/lint.hpp"
#include "rules/lint/prototypes.hpp"
#include "rules/snapshot/snapshot.hpp"

namespace collide::api {
namespace {

static_assert(DiffOptions{}.tolerance == tolerance::kDefaultSnapshot);

std::vector<Finding> outer_findings(const Findings& findings) {
    std::vector<Finding> outer;
    outer.reserve(findings.size());
    for (const collide::Finding& finding : findings) {
        outer.push_back({.diagnostic = outer_diagnostic(finding.diagnostic),
                         .is_error = finding.diagnostic.severity == Severity::error,
                         .other = finding.other,
                         .amount = finding.amount,
                         .repeats = finding.repeats});
        for (const collide::ChangedPlace& place : finding.places) {
            outer.back().places.push_back(
                {place.added, outer_vector(place.bounds.min), outer_vector(place.bounds.max), place.area, place.cells});
        }
    }
    return outer;
}

}  // namespace

std::vector<Finding> lint(const Scene& scene, const LintOptions& options) {
    return guarded([&] {
        const collide::LintOptions inner{.select = options.select,
                                         .ignore = options.ignore,
                                         .gap = options.gap,
                                         .solids = options.solids,
                                         .target = inner_target(options.target),
                                         .pixels_per_meter = options.pixels_per_meter};
        if (options.gap) checked_length(*options.gap, "a gap");
        validate(inner);
        const auto prepared = PreparedScene::prepare(Access::inner(scene));
        Findings findings = collide::lint(*prepared, inner);
        fold_instances(prepared->scene(), findings);
        return outer_findings(findings);
    });
}

std::vector<Finding> diff(const Scene& before, const Scene& after, const DiffOptions& options) {
    return guarded([&] {
        const double tolerance = checked_length(options.tolerance, "a tolerance");
        const auto snapshot_of = [&](const Scene& scene) {
            return take_snapshot(*PreparedScene::prepare(Access::inner(scene)), {options.contacts});
        };
        return outer_findings(compare_snapshots(snapshot_of(before), snapshot_of(after), tolerance));
    });
}

}  // namespace collide::api
