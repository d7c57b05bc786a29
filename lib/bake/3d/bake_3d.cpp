#include "bake/3d/bake_3d.hpp"

#include <map>
#include <numeric>

#include <fmt/core.h>

#include "bake/3d/convex_3d.hpp"
#include "bake/3d/fit_3d.hpp"
#include "bake/merge.hpp"
#include "bake/shape_tasks.hpp"
#include "decompose/2d/cut.hpp"
#include "decompose/3d/flatten.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

void require_options_3d(const Scene& scene, const BakeOptions& options) {
    const auto refuse = [&](bool is_used, std::string_view option) {
        if (is_used) throw Error("mixed-dimensions", fmt::format("{} is 2D and this scene is 3D", option), scene.name);
    };
    refuse(options.method == PartitionMethod::fast, "--fast");
    refuse(options.method == PartitionMethod::triangles, "--triangles");
    refuse(options.chains, "--chains");
    refuse(options.weld > 0, "--weld");
    refuse(options.simplify > 0, "--simplify");
    refuse(options.y_axis.has_value(), "--y-axis");
    require_fit_for_dimensions(scene, options.fit);
    if (options.max_vertices != 0 && ((options.fit != Fit::hull && !options.convex) || options.max_vertices < 4)) {
        throw Error("usage", "in 3D, --max-vertices expects 4 or more, and --fit hull or --convex", scene.name);
    }
}

struct BakedShape3 {
    std::vector<Part> parts;
    ShapeReport report;
    std::string why_no_volume = {};
    Diagnostics warnings = {};  // with no file or shape
};

BakedShape3 baked_3d(const Part& part, const BakeOptions& options) {
    const PlacedMeshes before = placed_meshes_of(part);
    const Part fitted = options.fit == Fit::none ? Part{} : fitted_3d(part, options.fit, options.max_vertices);
    const PlacedMeshes after = options.fit == Fit::none ? before : placed_meshes_of(fitted);
    const bool is_box = !after.empty() && (options.fit == Fit::aabb || options.fit == Fit::obb);
    BakedShape3 baked{is_box ? std::vector{fitted} : std::get<Compound>(as_3d(part_of(after)).geometry).parts,
                      {before.size(), after.size(), 0, summed_volume(before), summed_volume(after)}};
    PolytopeStore store;
    if (options.fit == Fit::none) baked.report.pieces = cut_3d(part, store).pieces.size();
    baked.report.excess_area = std::max(0.0, baked.report.area - baked.report.area_before);
    if (baked.report.area_before == 0) baked.why_no_volume = why_no_volume(before);
    for (const PlacedMesh& placed_mesh : after) {
        require_coordinate_within_limit(magnitude(bounds_of(placed_mesh.points)) + placed_mesh.radius);
        baked.report.most_vertices = std::max(baked.report.most_vertices, placed_mesh.points.size());
    }
    return baked;
}

BakedShape3 baked_as_hulls(ConvexShape shape, const BakeOptions& options) {
    BakedShape3 baked{{}, shape.report};
    baked.parts.reserve(shape.hulls.size());
    for (std::vector<Vec3>& hull : shape.hulls) baked.parts.push_back(part_3d(Hull{std::move(hull)}));
    if (shape.report.deviation > shape.tolerance) {
        const std::string why =
            options.max_pieces ? "with at most " + counted(*options.max_pieces, "hull") : "since it is round";
        const std::string message = fmt::format("{}, its deviation is {:.4g} and not the {:.4g} asked for", why,
                                                shape.report.deviation, shape.tolerance);
        baked.warnings.push_back({Severity::note, "coarse-hulls", message});
    }
    return baked;
}

std::vector<BakedShape3> baked_shapes_3d(const Scene& scene, const BakeOptions& options) {
    std::vector<std::uint32_t> all(scene.shapes.size());
    std::iota(all.begin(), all.end(), 0);
    ConvexShapes convex = convex_shapes(scene, all, options);
    std::vector<BakedShape3> shapes(all.size());
    for_each_shape(scene, [&](std::size_t i) {
        const auto hulls = convex.find(i);
        shapes[i] = hulls != convex.end() ? baked_as_hulls(std::move(hulls->second), options)
                                          : baked_3d(scene.shapes[i].part, options);
    });
    return shapes;
}

// One note, about the first of the shapes.
void note_once(const Scene& scene, const std::vector<std::size_t>& shapes, const char* code, std::string message,
               Diagnostics& notes) {
    if (shapes.size() > 1) message += "; likewise " + counted(shapes.size() - 1, "other shape");
    notes.push_back(about_shape(scene, scene.shapes[shapes[0]], {Severity::note, code, std::move(message)}));
}

void note_hulls(const Scene& scene, std::span<const BakedShape3> shapes, Diagnostics& notes) {
    std::vector<std::size_t> with_sheets;
    std::vector<std::size_t> capped;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (shapes[i].report.sheets > 0) with_sheets.push_back(i);
        if (shapes[i].report.capped > 0) capped.push_back(i);
        for (const Diagnostic& warning : shapes[i].warnings)
            notes.push_back(about_shape(scene, scene.shapes[i], warning));
    }
    if (!capped.empty()) {
        note_once(scene, capped, "capped-holes",
                  "its holes were capped first, so nothing passes through them; --keep-open gives thin walls instead",
                  notes);
    }
    if (with_sheets.empty()) return;
    const std::string sheets = counted(shapes[with_sheets[0]].report.sheets, "sheet");
    note_once(scene, with_sheets, "thin-hulls",
              fmt::format("it has {} with no inside, now covered by thin hulls", sheets), notes);
}

// One note for each reason.
void note_no_volume(const Scene& scene, std::span<const BakedShape3> shapes, Diagnostics& notes) {
    std::map<std::string, std::vector<std::size_t>> by_reason;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (!shapes[i].why_no_volume.empty()) by_reason[shapes[i].why_no_volume].push_back(i);
    }
    for (const auto& [why, which] : by_reason) note_once(scene, which, "no-volume", "its volume is 0: " + why, notes);
}

}  // namespace

Baked bake_3d(const Scene& scene, const BakeOptions& options) {
    require_options_3d(scene, options);
    require_within_limit_3d(scene);
    const std::vector<BakedShape3> shapes = baked_shapes_3d(scene, options);

    std::vector<ShapeGroup> groups;
    if (options.merge)
        groups = group_like_shapes(scene, options.keep_apart, shapes_kept_apart(scene, options.keep_apart));
    for (std::size_t i = 0; !options.merge && i < shapes.size(); ++i)
        groups.push_back({{i}, scene.shapes[i].shared_attributes});
    Baked baked{{scene.name, scene.settings, {}, scene.warnings, scene.files, {}, scene.project}};
    note_no_volume(scene, shapes, baked.scene.warnings);
    note_hulls(scene, shapes, baked.scene.warnings);
    for (const ShapeGroup& group : groups) {
        const Shape& first = scene.shapes[group.members[0]];
        Compound whole;
        std::vector<ShapeReport> reports;
        if (options.merge) baked.sources.emplace_back();
        for (const std::size_t member : group.members) {
            whole.parts.insert(whole.parts.end(), shapes[member].parts.begin(), shapes[member].parts.end());
            reports.push_back(shapes[member].report);
            if (options.merge) baked.sources.back().push_back(scene.shapes[member].id);
        }
        if (whole.parts.empty()) {
            baked.scene.warnings.push_back(
                about_shape(scene, first, {.code = "empty-shape", .message = "it is empty, so it meets nothing"}));
        }
        baked.scene.shapes.push_back({first.id, part_3d(std::move(whole)), group.attributes, first.line});
        baked.reports.push_back(total_of(reports));
    }
    return baked;
}

}  // namespace collide
