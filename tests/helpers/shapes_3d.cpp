#include "helpers/shapes_3d.hpp"

#include <algorithm>

#include "helpers/shapes.hpp"

namespace collide::testing {

Vec3 random_point_3d(Random& random, double low, double high) {
    return {random.real(low, high), random.real(low, high), random.real(low, high)};
}

ConvexSample random_convex_3d(Random& random, double spread) {
    ConvexSample sample;
    std::vector<Vec3>& points = sample.points;
    const auto scatter = [&](int count) {
        for (int i = 0; i < count; ++i) points.push_back(random_point_3d(random, -2, 2));
    };
    Geometry3 geometry;
    switch (const int type = random.integer(0, 7)) {
        case 0:
        case 1:
            points = {Vec3{}};
            if (type == 1) sample.radius = random.real(0.3, 2);
            geometry = type == 1 ? Geometry3(Sphere{sample.radius}) : Point{};
            break;
        case 2:
            scatter(2);
            geometry = Segment3{points[0], points[1]};
            break;
        case 3:
            scatter(2);
            sample.radius = random.real(0.3, 1.5);
            geometry = Capsule3{points[0], points[1], sample.radius};
            break;
        case 4:
        case 5: {
            const Vec3 half = random_point_3d(random, 0.3, 2);
            for (const double x : {-half.x, half.x}) {
                for (const double y : {-half.y, half.y}) points.insert(points.end(), {{x, y, -half.z}, {x, y, half.z}});
            }
            geometry = Box3{half * 2.0};
            break;
        }
        default: scatter(random.integer(3, 7)); geometry = Hull{points};
    }
    const Placement3 placement{random_point_3d(random, -spread, spread),
                               {random.chance(0.25) ? Vec3{} : random_point_3d(random, 0, 360)},
                               {random.chance(0.2) ? -1.0 : 1.0, 1, 1}};
    for (Vec3& point : points) point = apply(to_transform_3d(placement), point);
    sample.part = part_3d(geometry, placement);
    return sample;
}

double gap_along(const ConvexSample& a, const ConvexSample& b, Vec3 axis, Vec3 shift) {
    double end_of_a = -kInfinity;
    double start_of_b = kInfinity;
    for (const Vec3 point : a.points) end_of_a = std::max(end_of_a, dot(point, axis));
    for (const Vec3 point : b.points) start_of_b = std::min(start_of_b, dot(point, axis));
    return start_of_b + dot(shift, axis) - end_of_a - a.radius - b.radius;
}

double signed_gap(const ConvexSample& a, const ConvexSample& b, Vec3 shift) {
    double gap = -kInfinity;
    const auto try_axis = [&](Vec3 axis) {
        if (length(axis) < 1e-9) return;
        axis = normalized(axis);
        gap = std::max({gap, gap_along(a, b, axis, shift), gap_along(a, b, -axis, shift)});
    };
    std::vector<Vec3> chords;
    const auto add_chords = [&](const std::vector<Vec3>& own, const std::vector<Vec3>& others, Vec3 others_shift) {
        for (std::size_t i = 0; i < own.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const Vec3 chord = chords.emplace_back(own[j] - own[i]);
                for (const Vec3 other : others) try_axis(cross(chord, cross(chord, other + others_shift - own[i])));
            }
        }
    };
    add_chords(a.points, b.points, shift);
    add_chords(b.points, a.points, -shift);
    for (std::size_t i = 0; i < chords.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) try_axis(cross(chords[i], chords[j]));
    }
    for (const Vec3 p : a.points) {
        for (const Vec3 q : b.points) try_axis(q + shift - p);
    }
    return gap;
}

Scene scene_of_3d(const std::vector<Part>& parts) {
    Scene scene = scene_of(parts);
    scene.settings.dimensions = 3;
    return scene;
}

}  // namespace collide::testing
