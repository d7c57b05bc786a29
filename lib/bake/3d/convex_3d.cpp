#include "bake/3d/convex_3d.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

#include "bake/body.hpp"
#include "bake/shape_tasks.hpp"
#include "decompose/2d/cut.hpp"
#include "decompose/3d/convex/decompose.hpp"
#include "decompose/3d/flatten.hpp"
#include "geometry/tolerance.hpp"
#include "scene/roles.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// A transform as a stretch, with x left alone, and then a frame that keeps shapes as they are.
struct StretchAndFrame {
    Transform3 stretch;
    Transform3 frame;
    double scale = 1;  // the most that the frame multiplies a length by
};

// The stretch is rounded, so that placements that differ only by a turn have the same one.
StretchAndFrame stretch_and_frame(const Transform3& transform) {
    const auto [x, y, z, origin] = transform;
    const double unit = length(x);
    const Vec3 u = normalized(x);
    const Vec3 w = normalized(cross(x, y));
    const Vec3 v = cross(w, u);
    const auto shear = [&](double part) { return std::round(part / unit * 0x1p30) * 0x1p-30; };
    const auto factor = [&](double part) { return as_float(std::abs(part) / unit); };
    const Transform3 stretch{
        {1, 0, 0}, {shear(dot(y, u)), factor(dot(y, v)), 0}, {shear(dot(z, u)), shear(dot(z, v)), factor(dot(z, w))}};
    if (!std::isnormal(determinant(stretch))) return {{x, y, z}, {.origin = origin}};
    const Vec3 frame_y = (y - x * stretch.y_axis.x) / stretch.y_axis.y;
    const Vec3 frame_z = (z - x * stretch.z_axis.x - frame_y * stretch.z_axis.y) / stretch.z_axis.z;
    // No eigenvalue of a matrix exceeds its greatest row sum.
    double squared = 0;
    for (const Vec3 axis : {x, frame_y, frame_z}) {
        squared =
            std::max(squared, std::abs(dot(axis, x)) + std::abs(dot(axis, frame_y)) + std::abs(dot(axis, frame_z)));
    }
    return {stretch, {x, frame_y, frame_z, origin}, std::sqrt(squared)};
}

// The greatest float32 that is clearly no more, so that distances that differ by rounding mostly share one cut.
double shared_tolerance(double distance) {
    return as_float(distance * (1 - tolerance::kFloatRounding / 2));
}

// One mesh to cut.
struct HullJob {
    std::shared_ptr<const MeshData> mesh;
    Transform3 stretch;
    double tolerance = 0;

    bool operator<(const HullJob& other) const {
        const auto settings = [](const HullJob& job) {
            return std::tie(job.tolerance, job.stretch.x_axis, job.stretch.y_axis, job.stretch.z_axis);
        };
        const auto content = [](const MeshData& data) { return std::tie(data.corners, data.face_ends, data.vertices); };
        if (settings(*this) != settings(other)) return settings(*this) < settings(other);
        return mesh != other.mesh && content(*mesh) < content(*other.mesh);
    }
};

struct HullUse {
    std::size_t job = 0;
    StretchAndFrame placing;
    double error = 0;  // by which the job's mesh stands outside the part
};

struct HullPlan {
    std::vector<HullUse> uses;
    double tolerance = 0;
    std::size_t parts = 0;
};

void append_surface(const PlacedMesh& surface, MeshData& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), surface.points.begin(), surface.points.end());
    for (const std::vector<std::uint32_t>& face : surface.faces) {
        for (const std::uint32_t corner : face) mesh.corners.push_back(first + corner);
        mesh.end_face();
    }
}

double diagonal_of(const Part& part) {
    Bounds3 bounds;
    for (const PlacedMesh& mesh : placed_meshes_of(part)) bounds.add(grown(bounds_of(mesh.points), mesh.radius));
    return bounds.empty() ? 0 : length(bounds.size());
}

double tolerance_for(const Part& part, const ConvexTolerance& asked) {
    if (!asked.is_share) return asked.amount;
    const Part3& part3 = as_3d(part);
    const double own = diagonal_of(part_3d(part3.geometry, {.scale = part3.placement.scale}));
    const double world = part3.placement.rotation == Rotation3{} ? own : diagonal_of(part);
    return asked.amount * (world < own * (1 - tolerance::kAreaCheck) ? world : own);
}

class HullBaker {
public:
    HullBaker(const Scene& scene, std::span<const std::uint32_t> shapes, const BakeOptions& options)
        : scene_(scene), shapes_(shapes), options_(options), plans_(shapes.size()) {}

    std::vector<ConvexShape> run(const ConvexTolerance& asked) {
        for (std::size_t i = 0; i < shapes_.size(); ++i) {
            about_shape(scene_, shapes_[i], [&] {
                plans_[i].tolerance = tolerance_for(scene_.shapes[shapes_[i]].part, asked);
                plan_parts(i);
            });
        }
        run_new_jobs();
        for (std::size_t i = 0; options_.max_pieces && i < shapes_.size(); ++i) {
            std::size_t count = 0;
            for (const HullUse& use : plans_[i].uses) count += results_[use.job].hulls.size();
            if (count > *options_.max_pieces) about_shape(scene_, shapes_[i], [&] { plan_as_one(i); });
        }
        run_new_jobs();
        std::vector<ConvexShape> result(shapes_.size());
        parallel_for(result.size(), [&](std::size_t i) {
            about_shape(scene_, shapes_[i], [&] { result[i] = placed_hulls(plans_[i]); });
        });
        return result;
    }

private:
    void add_use(std::size_t i, std::shared_ptr<const MeshData> mesh, const Transform3& transform, double error) {
        const StretchAndFrame placing = stretch_and_frame(transform);
        const double left = std::max(plans_[i].tolerance - error, error / 4);
        const HullJob job{std::move(mesh), placing.stretch, shared_tolerance(left / placing.scale)};
        const auto [known, is_new] = numbers_.try_emplace(job, jobs_.size());
        if (is_new) jobs_.emplace_back(job, shapes_[i]);
        plans_[i].uses.push_back({known->second, placing, error});
    }

    // Round parts are cut as the hulls just outside them.
    void add_surfaces(std::size_t i, const Part& part, const Transform3& transform) {
        MeshData mesh;
        double radius = 0;
        for (const PlacedMesh& placed_mesh : placed_meshes_of(part)) {
            append_surface(surface_of(placed_mesh), mesh);
            radius = std::max(radius, placed_mesh.radius);
        }
        const double longest = uniform_scale(transform).value_or(
            length(Vec3{length(transform.x_axis), length(transform.y_axis), length(transform.z_axis)}));
        add_use(i, std::make_shared<const MeshData>(std::move(mesh)), transform,
                radius * longest * tolerance::kCurveError3);
    }

    void plan_parts(std::size_t i) {
        each_placed_geometry(
            scene_.shapes[shapes_[i]].part, [&](const Geometry3& geometry, const Transform3& transform) {
                ++plans_[i].parts;
                if (const auto* mesh = std::get_if<Mesh>(&geometry)) return add_use(i, mesh->data, transform, 0);
                // Spheres of all sizes share a cut.
                const auto* sphere = std::get_if<Sphere>(&geometry);
                const double r = sphere != nullptr ? sphere->radius : 0;
                if (r == 0) return add_surfaces(i, part_3d(geometry), transform);
                add_surfaces(i, part_3d(Sphere{1}), transform * Transform3{{r, 0, 0}, {0, r, 0}, {0, 0, r}});
            });
    }

    void plan_as_one(std::size_t i) {
        const Part3& part3 = as_3d(scene_.shapes[shapes_[i]].part);
        plans_[i].uses.clear();
        add_surfaces(i, part_3d(part3.geometry), to_transform_3d(part3.placement));
    }

    void run_new_jobs() {
        const std::size_t first = results_.size();
        results_.resize(jobs_.size());
        double total = 0;
        for (std::size_t j = first; j < jobs_.size(); ++j)
            total += static_cast<double>(jobs_[j].first.mesh->corners.size());
        std::mutex mutex;
        double done = 0;
        parallel_for(jobs_.size() - first, [&](std::size_t k) {
            const HullJob& job = jobs_[first + k].first;
            double own = 0;
            const auto progress = [&](double share) {
                const std::lock_guard lock(mutex);
                done += (share - std::exchange(own, share)) * static_cast<double>(job.mesh->corners.size());
                if (options_.progress && total > 0) options_.progress(done / total);
            };
            MeshData mesh = *job.mesh;
            for (Vec3& vertex : mesh.vertices) vertex = apply(job.stretch, vertex);
            about_shape(scene_, jobs_[first + k].second, [&] {
                results_[first + k] = convex_hulls(
                    mesh, {job.tolerance, options_.max_vertices, options_.max_pieces, progress, options_.keep_open});
            });
            progress(1);
        });
    }

    ConvexShape placed_hulls(const HullPlan& plan) const {
        ConvexShape shape{{}, {plan.parts}, plan.tolerance};
        ShapeReport& report = shape.report;
        for (const HullUse& use : plan.uses) {
            const MeshHulls& own = results_[use.job];
            const double volume_scale = std::abs(determinant(use.placing.frame));
            report.deviation = std::max(report.deviation, own.deviation * use.placing.scale + use.error);
            report.area_before += own.volume_before * volume_scale;
            report.area += own.volume * volume_scale;
            report.sheets += own.sheets;
            report.capped += own.is_capped ? 1 : 0;
            for (std::vector<Vec3> hull : own.hulls) {
                for (Vec3& point : hull) point = apply(use.placing.frame, point);
                require_coordinate_within_limit(magnitude(bounds_of(hull)));
                report.most_vertices = std::max(report.most_vertices, hull.size());
                shape.hulls.push_back(std::move(hull));
            }
        }
        report.pieces = shape.hulls.size();
        return shape;
    }

    const Scene& scene_;
    std::span<const std::uint32_t> shapes_;
    const BakeOptions& options_;
    std::vector<HullPlan> plans_;
    std::map<HullJob, std::size_t> numbers_;
    std::vector<std::pair<HullJob, std::uint32_t>> jobs_;  // each with the first shape that needs it
    std::vector<MeshHulls> results_;
};

}  // namespace

ConvexShapes convex_shapes(const Scene& scene, std::span<const std::uint32_t> shapes, const BakeOptions& options) {
    if (!options.convex) return {};
    std::vector<std::uint32_t> colliders(shapes.begin(), shapes.end());
    std::erase_if(colliders, [&](std::uint32_t i) { return role_of(scene.shapes[i].attributes()) == Role::marker; });
    std::vector<ConvexShape> baked = HullBaker(scene, colliders, options).run(*options.convex);
    ConvexShapes result;
    for (std::size_t i = 0; i < baked.size(); ++i) result.emplace(colliders[i], std::move(baked[i]));
    return result;
}

}  // namespace collide
