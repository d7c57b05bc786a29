#include "bake/bake_3d.hpp"

#include <fmt/core.h>

#include "bake/fit_3d.hpp"
#include "bake/merge.hpp"
#include "bake/shape_tasks.hpp"
#include "decompose/2d/cut.hpp"
#include "decompose/3d/flatten.hpp"

namespace collide {
namespace {

void require_options_for_solids(const Scene& scene, const BakeOptions& options) {
    const auto refuse = [&](bool is_used, std::string_view option) {
        if (is_used) throw Error("mixed-dimensions", fmt::format("{} is 2D and this scene is 3D", option), scene.name);
    };
    refuse(options.target != Target::scene && options.target != Target::obj,
           fmt::format("--target {}", name_of(options.target)));
    refuse(options.method == PartitionMethod::fast, "--fast");
    refuse(options.method == PartitionMethod::triangles, "--triangles");
    refuse(options.chains, "--chains");
    refuse(options.weld > 0, "--weld");
    refuse(options.simplify > 0, "--simplify");
    require_fit_for_dimensions(scene, options.fit);
    if (options.max_vertices != 0 && (options.fit != Fit::hull || options.max_vertices < 4)) {
        throw Error("usage", "in 3D, --max-vertices expects 4 or more, and --fit hull", scene.name);
    }
}

struct BakedSolid {
    std::vector<Part> parts;
    ShapeReport report;
};

BakedSolid baked_solid(const Part& part, const BakeOptions& options) {
    const Lumps before = lumps_of(part);
    const Part fitted = options.fit == Fit::none ? Part{} : fitted_solid(part, options.fit, options.max_vertices);
    const Lumps after = options.fit == Fit::none ? before : lumps_of(fitted);
    const bool is_box = !after.empty() && (options.fit == Fit::aabb || options.fit == Fit::obb);
    BakedSolid baked{is_box ? std::vector{fitted} : std::get<Compound>(solid_of(part_of(after)).form).parts,
                     {before.size(), after.size(), 0, summed_volume(before), summed_volume(after)}};
    baked.report.excess_area = std::max(0.0, baked.report.area - baked.report.area_before);
    for (const Lump& lump : after) {
        require_coordinate_within_limit(magnitude(bounds_of(lump.points)) + lump.radius);
        baked.report.most_vertices = std::max(baked.report.most_vertices, lump.points.size());
    }
    return baked;
}

}  // namespace

Baked bake_solids(const Scene& scene, const BakeOptions& options) {
    require_options_for_solids(scene, options);
    require_solids_within_limit(scene);
    std::vector<BakedSolid> solids(scene.shapes.size());
    for_each_shape(scene, [&](std::size_t i) { solids[i] = baked_solid(scene.shapes[i].part, options); });

    std::vector<ShapeGroup> groups;
    if (options.merge) groups = group_like_shapes(scene, options.keep_apart);
    for (std::size_t i = 0; !options.merge && i < solids.size(); ++i)
        groups.push_back({{i}, scene.shapes[i].shared_traits});
    Baked baked{{scene.name, scene.settings, {}, scene.warnings, scene.files}};
    for (const ShapeGroup& group : groups) {
        const Shape& first = scene.shapes[group.members[0]];
        Compound whole;
        std::vector<ShapeReport> reports;
        if (options.merge) baked.sources.emplace_back();
        for (const std::size_t member : group.members) {
            whole.parts.insert(whole.parts.end(), solids[member].parts.begin(), solids[member].parts.end());
            reports.push_back(solids[member].report);
            if (options.merge) baked.sources.back().push_back(scene.shapes[member].id);
        }
        if (whole.parts.empty()) {
            baked.scene.warnings.push_back(
                about_shape(scene, first, {.code = "empty-shape", .message = "it is empty, so it meets nothing"}));
        }
        baked.scene.shapes.push_back({first.id, solid_part(std::move(whole)), group.traits, first.line});
        baked.reports.push_back(total_of(reports));
    }
    return baked;
}

}  // namespace collide
