// The rules about one set of shapes.
#include <algorithm>
#include <map>
#include <unordered_set>

#include <fmt/core.h>

#include "bake/3d/convex_3d.hpp"
#include "bake/bake.hpp"
#include "rules/lint/prototypes.hpp"
#include "rules/rule_input.hpp"
#include "rules/world_shape.hpp"
#include "scene/roles.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

ShapeReport baked_report(const RuleInput& input, std::size_t index, const BakeOptions& options) {
    const Part& part = input.prepared.shape(index).part;
    const Role role = role_of(input.prepared.shape(index).attributes());
    if (input.prepared.dimensions() == 2) return judge_part(part, options, role).report;
    if (!options.target.takes_everything() || options.max_vertices != 0) {
        throw Error("mixed-dimensions", "expected a 2D scene to cut for a target or a vertex limit");
    }
    PolytopeStore store;
    ShapeReport report;
    for (const Polytope& piece : cut_3d(part, store).pieces) {
        ++report.pieces;
        report.most_vertices = std::max(report.most_vertices, piece.vertices.size());
    }
    return report;
}

Findings limit_counts(const RuleInput& input, std::size_t limit, Per per, std::string_view noun,
                      FunctionRef<std::size_t(std::size_t)> count_of) {
    std::vector<std::size_t> counts(input.a.size());
    parallel_for(counts.size(), [&](std::size_t i) { counts[i] = count_of(input.a[i]); });
    const auto excess = [&](std::size_t count) {
        return fmt::format("{} {}; the limit is {}", with_separators(count), noun, with_separators(limit));
    };
    Findings findings;
    std::map<std::uint32_t, std::size_t> totals;  // by space
    const Labels& labels = input.prepared.labels();
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (per == Per::space || per == Per::file) {
            totals[per == Per::space ? labels.space_number(input.a[i]) : 0] += counts[i];
        } else if (counts[i] > limit) {
            const char* lead = per == Per::piece ? "has a piece with " : "has ";
            findings.push_back(input.fault(input.a[i], lead + excess(counts[i]), counts[i]));
        }
    }
    for (const auto& [space, total] : totals) {
        if (total <= limit) continue;
        const std::string where = per == Per::space ? in_space_named(labels.spaces()[space]) : "";
        findings.push_back(input.file_fault(fmt::format("together the shapes{} have {}", where, excess(total)), total));
    }
    return findings;
}

Findings limit_hulls(const MaxPieces& spec, const RuleInput& input) {
    if (input.prepared.dimensions() == 2) throw Error("mixed-dimensions", R"("convex" is 3D and this scene is 2D)");
    const ConvexShapes shapes = convex_shapes(input.prepared.scene(), input.a, spec.bake);
    return limit_counts(input, spec.limit, spec.per, "convex pieces", [&](std::size_t index) {
        const auto shape = shapes.find(index);
        return shape != shapes.end() ? shape->second.hulls.size() : baked_report(input, index, {}).pieces;
    });
}

// `; it must be at least 4`, or nothing if `value` is in range.
std::string out_of_range(double value, Interval range, double slack) {
    if (value < range.low - slack) return "; it must be at least " + spoken(range.low);
    return value > range.high + slack ? "; it must be at most " + spoken(range.high) : "";
}

std::string count_wanted(const Exists& spec) {
    if (spec.least == spec.most) return spec.most == 0 ? "none" : fmt::format("exactly {}", spec.most);
    if (spec.most == SIZE_MAX) return fmt::format("at least {}", spec.least);
    return spec.least == 0 ? fmt::format("at most {}", spec.most) : fmt::format("{} to {}", spec.least, spec.most);
}

}  // namespace

Findings check(const MaxPieces& spec, const RuleInput& input) {
    if (spec.bake.convex) return limit_hulls(spec, input);
    return limit_counts(input, spec.limit, spec.per, "convex pieces",
                        [&](std::size_t index) { return baked_report(input, index, spec.bake).pieces; });
}

Findings check(const MaxVertices& spec, const RuleInput& input) {
    return limit_counts(input, spec.limit, spec.per, "vertices", [&](std::size_t index) {
        return spec.per == Per::piece ? baked_report(input, index, {}).most_vertices
                                      : vertex_count(world_shape_of(input.prepared.shape(index).part));
    });
}

Findings check(const SizeRange& spec, const RuleInput& input) {
    constexpr const char* kMeasures[] = {"width", "height", "depth"};
    const int dimensions = input.prepared.dimensions();
    Findings findings;
    for (const std::uint32_t index : input.a) {
        const WorldShape world_shape = world_shape_of(input.prepared.shape(index).part);
        const Bounds3 bounds = world_shape_bounds(world_shape);
        const Vec3 size = bounds.empty() ? Vec3{} : bounds.size();
        const auto require = [&](std::string_view measure, double value, Interval range, double slack) {
            const std::string expected = out_of_range(value, range, slack);
            if (expected.empty()) return;
            findings.push_back(
                input.fault(index, fmt::format("its {} is {}{}", measure, spoken(value), expected), value));
        };
        for (int axis = 0; axis < 3; ++axis) {
            require(kMeasures[axis], size[axis], {spec.least[axis], spec.most[axis]}, input.slack(index));
        }
        if (spec.area.low > 0 || spec.area.high < kInfinity) {
            const std::size_t before = findings.size();
            const double extent = world_shape_extent(world_shape);
            require(dimensions == 2 ? "area" : "volume", extent, spec.area, input.slack(index) * length(size));
            const bool is_too_small = findings.size() > before && extent < spec.area.low;
            if (const std::string why = is_too_small ? why_no_volume(world_shape.meshes) : ""; !why.empty())
                findings.back().diagnostic.message += fmt::format(" ({})", why);
        }
    }
    return findings;
}

Findings check(const Exists& spec, const RuleInput& input) {
    const Scene& scene = input.prepared.scene();
    const Labels& labels = input.prepared.labels();
    std::map<std::uint32_t, ShapeIndices> found;  // by space
    if (spec.per == Per::file) {
        found[0] = input.a;
    } else {
        for (const std::uint32_t index : select_shapes({.spaces = input.rule.a.spaces}, scene)) {
            found[labels.space_number(index)];
        }
        for (const std::uint32_t index : input.a) found[labels.space_number(index)].push_back(index);
        if (found.empty()) return input.nothing_tested(explain_no_match({.spaces = input.rule.a.spaces}, scene));
    }
    Findings findings;
    for (const auto& [space, indices] : found) {
        if (indices.size() >= spec.least && indices.size() <= spec.most) continue;
        const std::string where = spec.per == Per::file ? "" : in_space_named(labels.spaces()[space]);
        const std::string message =
            indices.empty() && where.empty() && input.level.empty()
                ? explain_no_match(input.rule.a, scene)
                : fmt::format("found {}{} with {}; expected {}", counted(indices.size(), "shape"), where,
                              describe(input.rule.a), count_wanted(spec));
        if (indices.size() < spec.least) findings.push_back(input.file_fault(message, indices.size()));
        for (std::size_t extra = spec.most; extra < indices.size(); ++extra) {
            findings.push_back(input.fault(indices[extra], message, indices.size()));
        }
    }
    return findings;
}

Findings check(const LintOptions& spec, const RuleInput& input) {
    std::unordered_set<std::string_view> ids;
    for (const std::uint32_t index : input.a) ids.insert(input.prepared.shape(index).id);
    Findings findings = lint(input.prepared, spec);
    std::erase_if(findings, [&](const Finding& finding) {
        // A node that gave no shape has only its id to be selected by.
        if (finding.diagnostic.code == "inert-shape") {
            Scene lone;
            lone.shapes.push_back({finding.diagnostic.shape});
            return select_shapes(input.rule.a, lone).empty();
        }
        return !ids.contains(finding.diagnostic.shape) && !ids.contains(finding.other);
    });
    if (spec.by_role) fold_instances(input.prepared.scene(), findings);
    for (Finding& finding : findings) finding.diagnostic.severity = Severity::error;
    return findings;
}

}  // namespace collide
