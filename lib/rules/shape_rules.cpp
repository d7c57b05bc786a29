// The rules about one set of shapes.
#include <algorithm>
#include <map>
#include <unordered_set>

#include <fmt/core.h>

#include "bake/bake.hpp"
#include "rules/rule_input.hpp"
#include "rules/world_shape.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

ShapeReport baked_report(const Subject& subject, std::size_t place, const BakeOptions& options) {
    const Part& part = subject.asset.shape(place).part;
    if (subject.asset.dimensions() == 2) return judge_part(part, options).report;
    if (options.target != Target::scene || options.max_vertices != 0) {
        throw Error("mixed-dimensions", "expected a 2D scene to cut for a target or a vertex limit");
    }
    PolytopeStore store;
    ShapeReport report;
    for (const Polytope& piece : cut_solid(part, store).pieces) {
        ++report.pieces;
        report.most_vertices = std::max(report.most_vertices, piece.vertices.size());
    }
    return report;
}

Findings limit_counts(const Subject& subject, std::size_t limit, Per per, std::string_view noun,
                      FunctionRef<std::size_t(std::size_t)> count_of) {
    std::vector<std::size_t> counts(subject.a.size());
    parallel_for(counts.size(), [&](std::size_t i) { counts[i] = count_of(subject.a[i]); });
    const auto excess = [&](std::size_t count) {
        return fmt::format("{} {}; the limit is {}", with_separators(count), noun, with_separators(limit));
    };
    Findings findings;
    std::map<std::uint32_t, std::size_t> totals;  // by space
    const Labels& labels = subject.asset.labels();
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (per == Per::space || per == Per::file) {
            totals[per == Per::space ? labels.space_number(subject.a[i]) : 0] += counts[i];
        } else if (counts[i] > limit) {
            const char* lead = per == Per::piece ? "has a piece with " : "has ";
            findings.push_back(subject.fault(subject.a[i], lead + excess(counts[i]), counts[i]));
        }
    }
    for (const auto& [space, total] : totals) {
        if (total <= limit) continue;
        const std::string where = per == Per::space ? in_space_named(labels.spaces()[space]) : "";
        findings.push_back(
            subject.file_fault(fmt::format("together the shapes{} have {}", where, excess(total)), total));
    }
    return findings;
}

// `; it must be at least 4`, or nothing if `value` is in range.
std::string out_of_range(double value, Interval range, double slack) {
    if (value < range.low - slack) return "; it must be at least " + spoken(range.low);
    return value > range.high + slack ? "; it must be at most " + spoken(range.high) : "";
}

std::string count_wanted(const Exists& demand) {
    if (demand.least == demand.most) return demand.most == 0 ? "none" : fmt::format("exactly {}", demand.most);
    if (demand.most == SIZE_MAX) return fmt::format("at least {}", demand.least);
    return demand.least == 0 ? fmt::format("at most {}", demand.most)
                             : fmt::format("{} to {}", demand.least, demand.most);
}

}  // namespace

Findings check(const MaxPieces& demand, const Subject& subject) {
    return limit_counts(subject, demand.limit, demand.per, "convex pieces",
                        [&](std::size_t place) { return baked_report(subject, place, demand.bake).pieces; });
}

Findings check(const MaxVertices& demand, const Subject& subject) {
    return limit_counts(subject, demand.limit, demand.per, "vertices", [&](std::size_t place) {
        return demand.per == Per::piece ? baked_report(subject, place, {}).most_vertices
                                        : vertex_count(footprint_of(subject.asset.shape(place).part));
    });
}

Findings check(const SizeRange& demand, const Subject& subject) {
    constexpr const char* kMeasures[] = {"width", "height", "depth"};
    const int dimensions = subject.asset.dimensions();
    Findings findings;
    for (const std::uint32_t place : subject.a) {
        const Footprint footprint = footprint_of(subject.asset.shape(place).part);
        const Bounds3 bounds = footprint_bounds(footprint);
        const Vec3 size = bounds.empty() ? Vec3{} : bounds.size();
        const auto require = [&](std::string_view measure, double value, Interval range, double slack) {
            const std::string demanded = out_of_range(value, range, slack);
            if (demanded.empty()) return;
            findings.push_back(
                subject.fault(place, fmt::format("its {} is {}{}", measure, spoken(value), demanded), value));
        };
        for (int axis = 0; axis < 3; ++axis) {
            require(kMeasures[axis], size[axis], {demand.least[axis], demand.most[axis]}, subject.slack(place));
        }
        if (demand.area.low > 0 || demand.area.high < kInfinity) {
            require(dimensions == 2 ? "area" : "volume", footprint_extent(footprint), demand.area,
                    subject.slack(place) * length(size));
        }
    }
    return findings;
}

Findings check(const Exists& demand, const Subject& subject) {
    const Scene& scene = subject.asset.scene();
    const Labels& labels = subject.asset.labels();
    std::map<std::uint32_t, Places> found;  // by space
    if (demand.per == Per::file) {
        found[0] = subject.a;
    } else {
        for (const std::uint32_t place : select_shapes({.spaces = subject.rule.a.spaces}, scene)) {
            found[labels.space_number(place)];
        }
        for (const std::uint32_t place : subject.a) found[labels.space_number(place)].push_back(place);
        if (found.empty()) return subject.nothing_tested(explain_no_match({.spaces = subject.rule.a.spaces}, scene));
    }
    Findings findings;
    for (const auto& [space, places] : found) {
        if (places.size() >= demand.least && places.size() <= demand.most) continue;
        const std::string where = demand.per == Per::file ? "" : in_space_named(labels.spaces()[space]);
        const std::string message =
            places.empty() && where.empty()
                ? explain_no_match(subject.rule.a, scene)
                : fmt::format("found {}{} with {}; expected {}", counted(places.size(), "shape"), where,
                              describe(subject.rule.a), count_wanted(demand));
        if (places.size() < demand.least) findings.push_back(subject.file_fault(message, places.size()));
        for (std::size_t extra = demand.most; extra < places.size(); ++extra) {
            findings.push_back(subject.fault(places[extra], message, places.size()));
        }
    }
    return findings;
}

Findings check(const LintOptions& demand, const Subject& subject) {
    std::unordered_set<std::string_view> ids;
    for (const std::uint32_t place : subject.a) ids.insert(subject.asset.shape(place).id);
    Findings findings = lint(subject.asset, demand);
    std::erase_if(findings, [&](const Finding& finding) {
        return !ids.contains(finding.diagnostic.shape) && !ids.contains(finding.other);
    });
    for (Finding& finding : findings) finding.diagnostic.severity = Severity::error;
    return findings;
}

}  // namespace collide
