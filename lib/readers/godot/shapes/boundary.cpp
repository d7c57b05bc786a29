#include "readers/godot/shapes/boundary.hpp"

#include <cmath>

#include "readers/godot/shapes/placing.hpp"
#include "support/function_ref.hpp"

namespace collide::godot {
namespace {

Bounds3 flat_bounds(const Bounds2& bounds) {
    return {{bounds.min.x, bounds.min.y, 0}, {bounds.max.x, bounds.max.y, 0}};
}

Bounds3 bounds_after(const Transform3& transform, const Bounds3& bounds) {
    Bounds3 result;
    for (int corner = 0; corner < 8 && !bounds.empty(); ++corner) {
        Vec3 point;
        for (int axis = 0; axis < 3; ++axis) point[axis] = ((corner >> axis & 1) != 0 ? bounds.max : bounds.min)[axis];
        result.add(apply(transform, point));
    }
    return result;
}

Bounds3 bounds_of_all(std::span<const Part> parts) {
    Bounds3 all;
    for (const Part& part : parts) all.add(rough_bounds(part));
    return all;
}

Bounds3 grid_bounds(const TileGrid& grid) {
    Bounds3 bounds = bounds_of_all(grid.tiles);
    bounds.add(flat_bounds({{}, grid.tile_size}));
    bounds.max += Vec3{(grid.width - 1.0) * grid.tile_size.x, (grid.height - 1.0) * grid.tile_size.y, 0};
    return bounds;
}

// Of the kinds that this reader makes.
template <class AnyGeometry>
Bounds3 own_bounds(const AnyGeometry& geometry) {
    return std::visit(
        Overloaded{
            [](const Circle& circle) {
                return flat_bounds(grown(Bounds2{{}, {}}, circle.radius));
            },
            [](const Box& box) {
                return flat_bounds({box.size / -2, box.size / 2});
            },
            [](const Segment& line) { return flat_bounds(bounds_between(line.a, line.b)); },
            [](const Capsule& pill) { return flat_bounds(grown(bounds_between(pill.a, pill.b), pill.radius)); },
            [](const Polyline& line) { return flat_bounds(bounds_of(line.points)); },
            [](const Polygon& polygon) { return flat_bounds(bounds_of(polygon.points)); },
            [](const Tilemap& map) { return grid_bounds(*map.grid); },
            [](const Sphere& sphere) {
                return grown(Bounds3{{}, {}}, sphere.radius);
            },
            [](const Box3& box) {
                return Bounds3{box.size / -2, box.size / 2};
            },
            [](const Segment3& line) { return bounds_between(line.a, line.b); },
            [](const Capsule3& pill) { return grown(bounds_between(pill.a, pill.b), pill.radius); },
            [](const Hull& hull) { return bounds_of(hull.points); },
            [](const Mesh& mesh) { return bounds_of(mesh.data->vertices); },
            [](const Compound& compound) { return bounds_of_all(compound.parts); },
            [](const Instance& instance) { return rough_bounds(instance.of->part); },
            [](const auto&) {
                return Bounds3{{}, {}};
            },
        },
        geometry);
}

}  // namespace

Bounds3 rough_bounds(const Part& part) {
    if (const auto* ref = std::get_if<Part3Ref>(&part.geometry))
        return bounds_after(to_transform_3d(ref->part3->placement), own_bounds(ref->part3->geometry));
    return bounds_after(lifted(to_transform(part.placement)), own_bounds(part.geometry));
}

std::optional<Part> boundary_part(const HalfSpace& half, const Transform3& transform, const Bounds3& others,
                                  int dimensions) {
    const double volume = determinant(transform);
    if (length_squared(half.normal) == 0 || volume == 0) return std::nullopt;
    const auto [x, y, z, origin] = transform;
    const Vec3 out = normalized(apply_to_direction({cross(y, z), cross(z, x), cross(x, y)}, half.normal) / volume);
    const Vec3 anchor = apply(transform, half.normal * (half.distance / length_squared(half.normal)));
    const double reach = others.empty() ? 0 : length(highest(others.max - anchor, anchor - others.min));
    constexpr double kLeastSize = 16;
    int exponent = 0;
    std::frexp(std::max(3 * reach, kLeastSize), &exponent);
    const double size = std::ldexp(1, exponent);
    const Vec3 centre = anchor - out * (size / 2);
    if (dimensions == 2) {
        const Vec2 down{-out.x, -out.y};
        return placed(Box{Vec2::all(size)}, Transform{right_of(down), down, {centre.x, centre.y}});
    }
    const Vec3 along = perpendicular_to(out);
    return placed(Box3{Vec3::all(size)}, Transform3{along, out, cross(along, out), centre});
}

}  // namespace collide::godot
