#include "decompose/3d/convex/openings.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/tolerance.hpp"

namespace collide::convex {
namespace {

constexpr double kMostMarkRows = 6;

struct FlatFace {
    Bounds3 bounds;
    double gentle = 0;  // the length of its gentle reflex edges
};

// The first triangle that a ray meets, and how far along.
Nearest first_hit(const Solid& solid, Vec3 from, Vec3 way) {
    Nearest hit{0, solid.size()};
    const auto entry = [&](const Bounds3& box) {
        const Interval times = times_inside(moved(grown(box, solid.noise()), -from), way, {0, kInfinity});
        return times.empty() ? kInfinity : times.low;
    };
    bool is_found = false;
    solid.tree().best(entry, hit.distance, [&](std::uint32_t t) {
        const Triangle& triangle = solid.triangles()[t];
        const double rate = dot(triangle.plane.normal, way);
        const double time = rate == 0 ? -1 : -triangle.plane.height_of(from) / rate;
        if (time <= 0 || time >= hit.distance) return;
        if (std::sqrt(triangle.distance_squared_to(from + way * time)) > 4 * solid.noise()) return;
        hit = {t, time};
        is_found = true;
    });
    return is_found ? hit : Nearest{};
}

// For each triangle that stands for a flat face, whether that is long, and no facet of a round hollow.
std::vector<bool> possible_jambs(const Solid& solid, double limit) {
    const std::vector<Triangle>& triangles = solid.triangles();
    std::vector<FlatFace> faces(triangles.size());
    for (const Triangle& triangle : triangles) {
        faces[triangle.flat].bounds.add(bounds_of(triangle.corners));
        for (std::size_t i = 0; i < 3; ++i) {
            const std::optional<std::uint32_t> other = triangle.reflex[i];
            if (other && dot(triangle.outward(), triangles[*other].outward()) > tolerance::kGentleBend)
                faces[triangle.flat].gentle += distance(triangle.corners[i], triangle.corners[(i + 1) % 3]);
        }
    }
    std::vector<bool> result(faces.size());
    for (std::size_t t = 0; t < faces.size(); ++t) {
        const double size = faces[t].bounds.empty() ? 0 : length(faces[t].bounds.size());
        result[t] = triangles[t].area > 0 && size >= tolerance::kOpeningHeight * limit && faces[t].gentle < size;
    }
    return result;
}

}  // namespace

Points opening_marks(const Solid& solid, double limit) {
    const std::vector<bool> is_jamb = possible_jambs(solid, limit);
    const double lift = tolerance::kFlatPart * solid.size();
    Points marks;
    for (const Triangle& triangle : solid.triangles()) {
        if (!is_jamb[triangle.flat] || triangle.area == 0 || lift >= limit) continue;
        const auto& [a, b, c] = triangle.corners;
        const Vec3 normal = triangle.outward();
        const double rows = std::min(kMostMarkRows, std::ceil(length(bounds_of(triangle.corners).size()) / limit / 2));
        for (int i = 0; i < rows; ++i) {
            for (int k = 0; i + k < rows; ++k) {
                const Vec3 on = a + (b - a) * ((i + 1.0 / 3) / rows) + (c - a) * ((k + 1.0 / 3) / rows);
                const Nearest across = first_hit(solid, on + normal * lift, normal);
                const Triangle& facing = solid.triangles()[across.triangle];
                if (across.distance == kInfinity || across.distance < tolerance::kOpeningWidth * limit ||
                    !is_jamb[facing.flat] || dot(facing.outward(), normal) > -tolerance::kAlikeNormals)
                    continue;
                const Vec3 off = on + normal * limit;
                if (!solid.has_surface_within(off, limit - lift) && !solid.contains(off))
                    marks.push_back(on + normal * lift);
            }
        }
    }
    return marks;
}

}  // namespace collide::convex
