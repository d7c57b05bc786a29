#include "rules/covers.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "rules/finding.hpp"

namespace collide {
namespace {

// Vertices. A smaller shape's cover is made again sooner than it is worth keeping.
constexpr std::size_t kLargeShape = 64;

// A few points of the shape, spread over its first part of each kind.
std::vector<Vec3> some_vertices(const WorldShape& shape) {
    std::vector<Vec3> points;
    const auto add_spread = [&](std::size_t count, const auto& point_at) {
        constexpr std::size_t kMost = 8;
        for (std::size_t i = 0; i < count; i += (count + kMost - 1) / kMost) points.push_back(point_at(i));
    };
    for (const Rings* paths : {&shape.outlines, &shape.curves}) {
        if (!paths->empty())
            add_spread(paths->front().size(), [&](std::size_t i) { return in_space(paths->front()[i]); });
    }
    if (!shape.rounds.empty()) {
        const Round& round = shape.rounds[0];
        for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
            points.push_back(in_space(round.from + way * round.radius));
    }
    if (!shape.meshes.empty()) {
        const PlacedMesh& mesh = shape.meshes[0];
        if (mesh.faces.empty()) add_spread(mesh.points.size(), [&](std::size_t i) { return mesh.points[i]; });
        add_spread(mesh.faces.size(), [&](std::size_t i) { return mesh.points[mesh.faces[i][1]]; });
    }
    return points;
}

double largest_radius(const WorldShape& shape) {
    double radius = 0;
    for (const Round& round : shape.rounds) radius = std::max(radius, round.radius);
    return radius;
}

}  // namespace

Covers::Known& Covers::known(std::uint32_t shape) {
    if (const auto found = known_.find(shape); found != known_.end()) return found->second;
    Known made{world_shape_of(scene_.shapes[shape].part)};
    std::size_t vertices = made.world_shape.meshes.empty() ? vertex_count(made.world_shape) : 0;
    for (const PlacedMesh& mesh : made.world_shape.meshes) vertices += mesh.points.size();
    made.is_large = vertices > kLargeShape;
    return known_.emplace(shape, std::move(made)).first->second;
}

const WorldShape& Covers::world_shape(std::uint32_t shape) {
    return known(shape).world_shape;
}

std::shared_ptr<const Cover> Covers::cover_of(const ShapeIndices& shapes) {
    Known& first = known(shapes[0]);
    if (shapes.size() == 1 && first.cover) return first.cover;
    std::vector<const WorldShape*> members;
    members.reserve(shapes.size());
    for (const std::uint32_t shape : shapes) members.push_back(&world_shape(shape));
    auto cover = std::make_shared<const Cover>(members);
    if (shapes.size() == 1 && first.is_large) first.cover = cover;
    return cover;
}

std::optional<Cover> Covers::cover_near(const WorldShape& inner, const ShapeIndices& outer, double reach) {
    const auto is_worth_cropping = [&](std::uint32_t shape) {
        return known(shape).is_large && !world_shape(shape).outlines.empty() && world_shape(shape).rounds.empty();
    };
    if (outer.size() < 2 || std::none_of(outer.begin(), outer.end(), is_worth_cropping)) return std::nullopt;
    const Bounds3 view = grown(world_shape_bounds(inner), reach);
    std::vector<WorldShape> parts;
    std::vector<const WorldShape*> members;
    parts.reserve(outer.size());
    members.reserve(outer.size());
    for (const std::uint32_t shape : outer) {
        members.push_back(&world_shape(shape));
        if (!is_worth_cropping(shape)) continue;
        parts.push_back({cover_of({shape})->area_within(in_plane(view)), {}, world_shape(shape).curves});
        members.back() = &parts.back();
    }
    const auto is_empty = [](const WorldShape* member) { return world_shape_bounds(*member).empty(); };
    if (std::all_of(members.begin(), members.end(), is_empty)) return std::nullopt;
    return Cover(members);
}

std::optional<Overhang> Covers::overhang(const WorldShape& inner, const ShapeIndices& outer, double allowed) {
    const Bounds3 bounds = world_shape_bounds(inner);
    if (bounds.empty()) return std::nullopt;
    // What was cropped away cannot be the nearest to any point if the overhang is within reach.
    for (double reach = 2 * (length(bounds.size()) + allowed); reach > 0;) {
        const std::optional<Cover> near = cover_near(inner, outer, reach);
        if (!near) break;
        const std::optional<Overhang> found = near->overhang_of(inner, allowed);
        if (!found || found->distance < reach) return found;
        reach = 2 * found->distance;
    }
    return cover_of(outer)->overhang_of(inner, allowed);
}

bool Covers::has_vertex_outside(const WorldShape& inner, const ShapeIndices& outer, double allowed) {
    double radius = largest_radius(inner);
    for (const std::uint32_t shape : outer) radius = std::max(radius, largest_radius(world_shape(shape)));
    // Beyond all that Cover::overhang_of forgives or leaves unmeasured.
    const double clear = 2 * (allowed + 2 * tolerance::kCurveError * radius +
                              tolerance::kSeamWidth3 * tolerance::rounding(magnitude(world_shape_bounds(inner))));
    std::vector<Vec3> outside = some_vertices(inner);
    for (std::size_t i = 0; i < outer.size() && !outside.empty(); ++i) {
        const std::shared_ptr<const Cover> cover = cover_of({outer[i]});
        std::erase_if(outside, [&](Vec3 point) { return cover->distance_to(point) <= clear; });
    }
    return !outside.empty();
}

bool Covers::covers(const ShapeIndices& outer, const WorldShape& inner, double allowed) {
    const bool any_large =
        std::any_of(outer.begin(), outer.end(), [&](std::uint32_t shape) { return known(shape).is_large; });
    return !(any_large && has_vertex_outside(inner, outer, allowed)) && !overhang(inner, outer, allowed);
}

}  // namespace collide
