#include <algorithm>
#include <numbers>

#include "bake/bake.hpp"
#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "helpers/shapes_3d.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

Baked bake_fitted(const Scene& scene, Fit fit) {
    BakeOptions options;
    options.fit = fit;
    return bake(scene, options);
}

double box_area_along(const Ring& points, Vec2 axis) {
    Vec2 low = Vec2::all(kInfinity);
    Vec2 high = -low;
    for (const Vec2 point : points) {
        const Vec2 turned{dot(axis, point), cross(axis, point)};
        low = lowest(low, turned);
        high = highest(high, turned);
    }
    return (high.x - low.x) * (high.y - low.y);
}

// Tries every chord as a side, every pair and triple as a circle, and every triangle as part of the hull.
double least_area(const Ring& points, Fit fit) {
    if (fit == Fit::aabb) return box_area_along(points, {1, 0});
    double box = kInfinity;
    double radius = kInfinity;
    Rings triangles;
    const auto try_centre = [&](Vec2 centre) {
        double farthest = 0;
        for (const Vec2 point : points) farthest = std::max(farthest, distance(point, centre));
        radius = std::min(radius, farthest);
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Vec2 u = points[j] - points[i];
            box = std::min(box, box_area_along(points, normalized(u)));
            try_centre(points[i] + u * 0.5);
            for (std::size_t k = 0; k < j; ++k) {
                const Vec2 v = points[k] - points[i];
                try_centre(points[i] + left_of(u * dot(v, v) - v * dot(u, u)) / (2 * cross(u, v)));
                if (k == 0) triangles.push_back({points[i], points[j], points[k]});
            }
        }
    }
    return fit == Fit::obb ? box : fit == Fit::circle ? std::numbers::pi * radius * radius : union_area(triangles);
}

}  // namespace

TEST_CASE("A fit holds its shape, and is the smallest that brute force finds", "[bake]") {
    Random random(405);
    for (int round = 0; round < rounds_of(40); ++round) {
        Ring ring = random_star(random, random.integer(4, 10), 5);
        const Placement placement{random.point(-9, 9), random.real(0, 360), random.point(0.5, 2)};
        const Scene scene = scene_of({{Polygon{ring, {}}, placement}});
        for (Vec2& vertex : ring) vertex = apply(to_transform(placement), vertex);
        for (const Fit fit : {Fit::aabb, Fit::obb, Fit::circle, Fit::hull}) {
            CAPTURE(round, fit);
            const Baked baked = bake_fitted(scene, fit);
            const Figure fitted = figure_of(baked.scene.shapes.at(0).part);
            for (const Vec2 vertex : ring) REQUIRE(gap_to_point(fitted, vertex) <= 1e-9);
            const double radius = fitted.elements.at(0).radius;
            const double area = union_area(fitted) + std::numbers::pi * radius * radius;
            REQUIRE(area == within(least_area(ring, fit), 1e-7));
            REQUIRE(baked.reports[0].excess_area == within(area - union_area(Rings{ring}), 1e-7));
        }
    }
}

TEST_CASE("A 3D box or sphere holds its shape, and reaches it", "[bake]") {
    Random random(406);
    for (int round = 0; round < rounds_of(40); ++round) {
        std::vector<Vec3> points(random.integer(4, 12));
        for (Vec3& point : points) point = random_point_3d(random, -3, 3);
        const Placement3 placement{random_point_3d(random, -9, 9), {random_point_3d(random, 0, 360)}};
        const Scene scene = scene_of_3d({part_3d(Hull{points}, placement)});
        for (Vec3& point : points) point = apply(to_transform_3d(placement), point);
        for (const Fit fit : {Fit::aabb, Fit::obb, Fit::sphere}) {
            CAPTURE(round, fit);
            const Baked baked = bake_fitted(scene, fit);
            const Part3& fitted = as_3d(std::get<Compound>(as_3d(baked.scene.shapes.at(0).part).geometry).parts.at(0));
            const Transform3 frame = to_transform_3d(fitted.placement);
            if (const auto* sphere = std::get_if<Sphere>(&fitted.geometry)) {
                // It is the smallest if its centre is in the hull of the points that it touches.
                ConvexSample touched;
                for (const Vec3 point : points) {
                    REQUIRE(distance(point, frame.origin) <= sphere->radius + 1e-9);
                    if (distance(point, frame.origin) > sphere->radius - 1e-7) touched.points.push_back(point);
                }
                REQUIRE(touched.points.size() >= 2);
                REQUIRE(signed_gap(touched, {{}, {frame.origin}}) <= 1e-7);
                continue;
            }
            const Vec3 size = std::get<Box3>(fitted.geometry).size;
            for (const auto& [axis, width] :
                 {std::pair(frame.x_axis, size.x), {frame.y_axis, size.y}, {frame.z_axis, size.z}}) {
                for (const Vec3 out : {axis, -axis})
                    REQUIRE(-gap_along({{}, points}, {{}, {frame.origin}}, out) == within(width / 2));
                if (fit == Fit::aabb) REQUIRE(magnitude(axis) == within(1));
            }
        }
    }
}
