#include "bake/bake.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include <fmt/core.h>

#include "bake/3d/bake_3d.hpp"
#include "bake/fit.hpp"
#include "bake/merge.hpp"
#include "bake/roles/cells.hpp"
#include "bake/roles/ledges.hpp"
#include "bake/shape_tasks.hpp"
#include "bake/targets/labelled_parts.hpp"
#include "bake/targets/rectangles_only.hpp"
#include "decompose/2d/covered_area.hpp"
#include "polygon/unite.hpp"
#include "scene/limits.hpp"
#include "scene/roles.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

void require_dimensions(const Target& target, int dimensions, const std::string& file) {
    if (target.dimensions == 0 || target.dimensions == dimensions) return;
    throw Error("mixed-dimensions",
                fmt::format("--target {} is {}D and this scene is {}D", target.name, target.dimensions, dimensions),
                file);
}

double frame_scale(const Framed& view) {
    return std::sqrt(std::abs(determinant(view.frame)));
}

BakedShape baked_in_frame(const Framed& view, const BakeOptions& options) {
    Flattened flat;
    flatten(*view.geometry, view.inner, flat);
    return make_baked_shape(std::move(flat), frame_scale(view), options);
}

// Bakes each prototype once for each scale that it is used at. Safe to share between threads.
class BakedPrototypes {
public:
    // Sets `is_new` if this call made it.
    const BakedShape& baked_shape_of(const Framed& view, const BakeOptions& options, bool& is_new) {
        // Turning changes a frame's scale by rounding; float32 hides that, and is still finer than any deviation.
        const double scale = as_float(frame_scale(view));
        std::unique_lock lock(mutex_);
        Entry& entry = entries_[{view.geometry, view.inner.x_axis.x, view.inner.y_axis.y, scale, options.chains}];
        lock.unlock();
        const std::lock_guard making(entry.mutex);
        is_new = !entry.baked;
        if (is_new) entry.baked = baked_in_frame({view.geometry, view.inner, {{scale, 0}, {0, scale}, {}}}, options);
        return *entry.baked;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<BakedShape> baked;
    };

    std::mutex mutex_;
    std::map<std::tuple<const Geometry*, double, double, double, bool>, Entry> entries_;
};

BakedShape baked_shape_of_part(const Part& part, const BakeOptions& options, BakedPrototypes& prototypes) {
    const Framed view = framed(part);
    bool is_new = true;
    BakedShape own;
    const bool is_shared = std::holds_alternative<Instance>(part.geometry);
    const BakedShape& local =
        is_shared ? prototypes.baked_shape_of(view, options, is_new) : own = baked_in_frame(view, options);
    BakedShape baked = placed(local, view.frame);
    baked.partition_ms = is_new ? local.partition_ms : 0;
    return baked;
}

// A chain has no inside for a sensor to watch, and cannot be one-way.
BakeOptions options_for(Role role, BakeOptions options) {
    options.chains = options.chains && role == Role::solid;
    return options;
}

// Whether the result depends on which way is up, so that a lone shape cannot be baked in its own frame.
bool bakes_in_world(Role role, const BakeOptions& options) {
    return role == Role::one_way || options.target.rectangles_only;
}

// Adds `part`, placed, to `flat`. Returns the rejection, if some of it is left out.
std::optional<Diagnostic> add_in_world(const Part& part, Role role, const Target& target, Flattened& flat) {
    const FullTiles tiles = role == Role::one_way ? FullTiles::in_rows : FullTiles::united;
    Flattened own;
    flatten(part.geometry, to_transform(part.placement), target.rectangles_only ? own : flat, tiles);
    if (!target.rectangles_only) return std::nullopt;
    std::optional<Diagnostic> rejection = keep_only_rectangles(own, target);
    flat.areas.insert(flat.areas.end(), own.areas.begin(), own.areas.end());
    flat.warnings.insert(flat.warnings.end(), own.warnings.begin(), own.warnings.end());
    flat.parts += own.parts;
    return rejection;
}

BakedShape baked_in_world(Flattened flat, Role role, const BakeOptions& options) {
    BakedShape baked = role == Role::one_way ? make_baked_ledges(split_into_ledges(std::move(flat)), options)
                                             : make_baked_shape(std::move(flat), 1, options);
    baked.geometry = placed(baked.geometry, {});
    return baked;
}

// What baking one group has to say, each under its own shape.
struct GroupNotes {
    Diagnostics warnings;
    Diagnostics rejections;
    double partition_ms = 0;
    std::optional<EngineMarker> marker;
};

BakedShape baked_shape_of_group(const Scene& scene, const ShapeGroup& group, Role role, const BakeOptions& options,
                                GroupNotes& notes) {
    Flattened flat;
    for (const std::size_t member : group.members) {
        const Shape& shape = scene.shapes[member];
        std::optional<Diagnostic> rejection;
        about_shape(scene, member, [&] { rejection = add_in_world(shape.part, role, options.target, flat); });
        if (rejection) notes.rejections.push_back(about_shape(scene, shape, std::move(*rejection)));
        for (Diagnostic& warning : flat.warnings)
            notes.warnings.push_back(about_shape(scene, shape, std::move(warning)));
        flat.warnings.clear();
    }
    return baked_in_world(std::move(flat), role, options);
}

void require_placed_within_limit(const Bounds2& bounds) {
    if (!bounds.empty() && !(magnitude(bounds) <= limits::kCoordinate)) {
        throw Error("limit-exceeded", "once placed it has a coordinate beyond 1e12");
    }
}

// Returns the body if the target is an engine.
EngineBody finish_baked_shape(BakedShape& baked, Vec2 position, YAxis y_axis, const BakeOptions& options) {
    require_placed_within_limit(geometry_bounds(baked.geometry));
    EngineBody body = options.target.is_engine() ? make_body(baked, position, y_axis, options) : EngineBody{};
    baked.report = finished_report(baked);
    return body;
}

// Whether it has only lines, or an outline that looks as if it had an inside.
bool is_hollow(const BakedGeometry& geometry) {
    if (std::ranges::any_of(geometry.curves, &Polyline::closed)) return true;
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) {
        if (geometry.pieces[i].has_area()) return false;
    }
    return geometry.size() > 0;
}

// What a shape was before it was fitted.
struct Unfitted {
    std::size_t parts = 0;
    double area = 0;
    Diagnostics warnings;
};

Unfitted measure_unfitted(const Part& part) {
    Flattened flat;
    flatten(part.geometry, to_transform(part.placement), flat);
    return {flat.parts, covered_area(unite(std::move(flat.areas)), flat.simple), std::move(flat.warnings)};
}

class Baker {
public:
    Baker(const Scene& scene, const BakeOptions& options) : original_(scene), options_(options) {}

    Baked run(const std::vector<bool>& apart) {
        if (options_.fit != Fit::none) {
            fitted_ = fit_scene(original_, options_.fit);
            unfitted_.resize(original_.shapes.size());
            for_each_shape(original_,
                           [&](std::size_t i) { unfitted_[i] = measure_unfitted(original_.shapes[i].part); });
        }
        if (options_.merge) groups_ = group_like_shapes(original_, options_.keep_apart, apart);
        const std::size_t count = options_.merge ? groups_.size() : original_.shapes.size();
        baked_.scene = {original_.name,     original_.settings, std::vector<Shape>(count),
                        original_.warnings, original_.files,    {},
                        original_.project};
        baked_.reports.resize(count);
        baked_.sources.resize(options_.merge ? count : 0);
        baked_.bodies.resize(options_.target.is_engine() ? count : 0);

        std::vector<GroupNotes> notes(count);
        parallel_for(count, [&](std::size_t i) {
            const ShapeGroup alone =
                options_.merge ? ShapeGroup{} : ShapeGroup{{i}, original_.shapes[i].shared_attributes};
            const ShapeGroup& group = options_.merge ? groups_[i] : alone;
            const auto bake_alone = [&](std::size_t member) { judge_part(original_.shapes[member].part, options_); };
            about_members(
                original_, group.members, [&] { notes[i] = bake_group(group, i); }, bake_alone);
        });
        for (const GroupNotes& note : notes) {
            baked_.scene.warnings.insert(baked_.scene.warnings.end(), note.warnings.begin(), note.warnings.end());
            baked_.rejections.insert(baked_.rejections.end(), note.rejections.begin(), note.rejections.end());
            baked_.partition_ms += note.partition_ms;
            if (note.marker) baked_.markers.push_back(*note.marker);
        }
        return std::move(baked_);
    }

private:
    GroupNotes bake_marker_shape(const Shape& shape, std::size_t index) {
        BakedMarker baked = bake_marker(shape.part, original_.settings.y_axis, options_);
        require_placed_within_limit(baked.bounds);
        baked_.scene.shapes[index] = {shape.id, std::move(baked.part), shape.shared_attributes, shape.line};
        baked_.reports[index] = baked.report;
        if (options_.merge) baked_.sources[index] = {shape.id};
        GroupNotes notes;
        for (const Diagnostic& warning : baked.warnings)
            notes.warnings.push_back(about_shape(original_, shape, warning));
        baked.marker.shape = index;
        if (options_.target.is_engine()) notes.marker = baked.marker;
        return notes;
    }

    GroupNotes bake_group(const ShapeGroup& group, std::size_t index) {
        const Scene& scene = fitted_ ? *fitted_ : original_;
        const Shape& first = original_.shapes[group.members[0]];
        const Role role = role_of(first.attributes());
        if (role == Role::marker) return bake_marker_shape(first, index);
        const BakeOptions& options = role == Role::solid ? options_ : not_solid_;
        GroupNotes notes;
        BakedShape baked = group.members.size() == 1 && !bakes_in_world(role, options)
                               ? baked_shape_of_part(scene.shapes[group.members[0]].part, options, prototypes_)
                               : baked_shape_of_group(scene, group, role, options, notes);
        if (fitted_) report_fit(group, baked.report, notes.warnings);
        if (baked.geometry.size() == 0 && baked.rejections.empty() && notes.rejections.empty()) {
            baked.warnings.push_back({.code = "empty-shape", .message = "it is empty, so it meets nothing"});
        }
        const Vec2 position = group.members.size() == 1 ? first.part.placement.position : Vec2{};
        EngineBody body = finish_baked_shape(baked, position, scene.settings.y_axis, options);
        if (role == Role::sensor && options.target.is_engine() && baked.rejections.empty() &&
            is_hollow(baked.geometry)) {
            baked.warnings.push_back(
                {.code = "hollow-sensor",
                 .message = "its lines sense only what touches them; to sense an inside, draw a polygon"});
        }

        baked_.scene.shapes[index] = {first.id, compound_part(baked.geometry), without_part_labels(group.attributes),
                                      first.line};
        baked_.reports[index] = baked.report;
        if (!baked_.bodies.empty()) baked_.bodies[index] = std::move(body);
        for (std::size_t i = 0; options_.merge && i < group.members.size(); ++i) {
            baked_.sources[index].push_back(scene.shapes[group.members[i]].id);
        }
        blame_members(scene, group.members, baked);
        notes.warnings.insert(notes.warnings.end(), baked.warnings.begin(), baked.warnings.end());
        notes.rejections.insert(notes.rejections.end(), baked.rejections.begin(), baked.rejections.end());
        notes.partition_ms = baked.partition_ms;
        return notes;
    }

    void report_fit(const ShapeGroup& group, ShapeReport& report, Diagnostics& warnings) const {
        report.pieces_before = 0;
        report.area_before = 0;
        for (const std::size_t member : group.members) {
            const Unfitted& before = unfitted_[member];
            report.pieces_before += before.parts;
            report.area_before += before.area;
            report.excess_area += std::max(0.0, measure_unfitted(fitted_->shapes[member].part).area - before.area);
            for (const Diagnostic& warning : before.warnings) {
                warnings.push_back(about_shape(original_, original_.shapes[member], warning));
            }
        }
    }

    const Scene& original_;
    const BakeOptions& options_;
    const BakeOptions not_solid_ = options_for(Role::sensor, options_);
    std::optional<Scene> fitted_;
    std::vector<Unfitted> unfitted_;
    std::vector<ShapeGroup> groups_;
    BakedPrototypes prototypes_;
    Baked baked_;
};

}  // namespace

Baked bake(const Scene& scene, const BakeOptions& options) {
    validate(options);
    require_dimensions(options.target, scene.settings.dimensions, scene.name);
    if (scene.settings.dimensions == 3) {
        Baked baked = bake_3d(scene, options);
        if (options.target.is_engine()) add_bodies_3d(scene, options, baked);
        baked.kept_apart_by = keep_apart_in_use(scene, options.keep_apart);
        return baked;
    }
    if (options.convex) throw Error("mixed-dimensions", "--convex is 3D and this scene is 2D", scene.name);
    CutCache cache;
    require_expansion_within_limit(scene, cache);
    const std::optional<Scene> split = options.target.labelled_parts ? split_by_part_labels(scene) : std::nullopt;
    const Scene& labelled = split ? *split : scene;
    std::vector<bool> apart =
        options.merge ? shapes_kept_apart(labelled, options.keep_apart) : std::vector<bool>(labelled.shapes.size());
    const std::optional<Scene> cells = split_into_cells(labelled, apart);
    Baked baked = Baker(cells ? *cells : labelled, options).run(apart);
    baked.kept_apart_by = keep_apart_in_use(labelled, options.keep_apart);
    return baked;
}

ShapeReport finished_report(const BakedShape& baked) {
    ShapeReport report = baked.report;
    const Pieces& pieces = baked.geometry.pieces;
    report.pieces = baked.geometry.size();
    for (std::size_t i = 0; i < pieces.size(); ++i)
        report.most_vertices = std::max(report.most_vertices, pieces[i].size());
    return report;
}

ShapeReport total_of(const std::vector<ShapeReport>& reports) {
    ShapeReport total;
    for (const ShapeReport& report : reports) {
        total.pieces_before += report.pieces_before;
        total.pieces += report.pieces;
        total.most_vertices = std::max(total.most_vertices, report.most_vertices);
        total.area_before += report.area_before;
        total.area += report.area;
        total.deviation = std::max(total.deviation, report.deviation);
        total.excess_area += report.excess_area;
        total.sheets += report.sheets;
        total.capped += report.capped;
    }
    return total;
}

ShapeVerdict judge_part(const Part& part, const BakeOptions& options, Role role) {
    validate(options);
    require_dimensions(options.target, 2, {});
    require_expansion_within_limit(CutCache().expanded_size(part));
    if (role == Role::marker) return {bake_marker(part, engine_y_axis(options), options).report};
    const BakeOptions own = options_for(role, options);
    BakedShape baked;
    if (bakes_in_world(role, own)) {
        Flattened flat;
        const std::optional<Diagnostic> rejection = add_in_world(part, role, own.target, flat);
        baked = baked_in_world(std::move(flat), role, own);
        if (rejection) baked.rejections.push_back(*rejection);
    } else {
        const Framed view = framed(part);
        baked = placed(baked_in_frame(view, own), view.frame);
    }
    finish_baked_shape(baked, part.placement.position, engine_y_axis(own), own);
    return {baked.report, std::move(baked.rejections)};
}

}  // namespace collide
