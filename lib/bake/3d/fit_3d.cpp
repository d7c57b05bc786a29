#include "bake/3d/fit_3d.hpp"

#include <algorithm>

#include "bake/fit.hpp"
#include "decompose/3d/flatten.hpp"
#include "decompose/3d/hull.hpp"
#include "narrowphase/3d/closest.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

struct Ball {
    Vec3 centre;
    double radius = 0;
};

// The corners of the hull of the flat-sided pieces, and the ends of the round ones.
std::vector<Ball> extreme_balls(const std::vector<Polytope>& pieces) {
    std::vector<Ball> balls;
    std::vector<Vec3> corners;
    for (const Polytope& piece : pieces) {
        for (const Vec3 vertex : piece.vertices) {
            if (piece.radius > 0) balls.push_back({vertex, piece.radius});
            if (piece.radius == 0) corners.push_back(vertex);
        }
    }
    if (corners.empty()) return balls;
    std::sort(corners.begin(), corners.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    PolytopeStore store;
    for (const Vec3 corner : hull_of(corners, store).vertices) balls.push_back({corner});
    return balls;
}

// The centre of the smallest sphere through one to four points; not finite if they are in line or in a plane.
Vec3 circumcentre(const std::vector<Vec3>& points) {
    if (points.size() <= 2) return lerp(points.front(), points.back(), 0.5);
    const Vec3 u = points[1] - points[0];
    const Vec3 v = points[2] - points[0];
    const Vec3 w = points.size() == 4 ? points[3] - points[0] : cross(u, v);
    const double along_w = points.size() == 4 ? length_squared(w) : 0;
    const Vec3 sum = cross(v, w) * length_squared(u) + cross(w, u) * length_squared(v) + cross(u, v) * along_w;
    return points[0] + sum / (2 * dot(u, cross(v, w)));
}

// The smallest sphere around `basis` and `added` that rests on `added`; leaves in `basis` the points it rests on.
Ball sphere_resting_on(std::vector<Vec3>& basis, Vec3 added) {
    const std::vector<Vec3> old = basis;
    Ball best{added, kInfinity};
    for (unsigned subset = 0; subset < 1U << old.size(); ++subset) {
        std::vector<Vec3> resting{added};
        for (std::size_t i = 0; i < old.size(); ++i) {
            if ((subset >> i & 1U) != 0) resting.push_back(old[i]);
        }
        if (resting.size() > 4) continue;
        const Vec3 centre = circumcentre(resting);
        double radius = distance(centre, added);
        for (const Vec3 point : old) radius = std::max(radius, distance(centre, point));
        if (!(radius < best.radius)) continue;
        best = {centre, radius};
        basis = resting;
    }
    return best;
}

Ball smallest_sphere(const std::vector<Ball>& balls) {
    std::vector<Vec3> basis;
    Ball inner{balls[0].centre, -1};
    Ball best{{}, kInfinity};
    for (int round = 0; round < limits::kSphereRounds; ++round) {
        const auto reach = [&](const Ball& ball) { return distance(inner.centre, ball.centre) + ball.radius; };
        const Ball& farthest = *std::max_element(balls.begin(), balls.end(),
                                                 [&](const Ball& a, const Ball& b) { return reach(a) < reach(b); });
        if (reach(farthest) < best.radius) best = {inner.centre, reach(farthest)};
        const Ball larger =
            sphere_resting_on(basis, farthest.centre + normalized(farthest.centre - inner.centre) * farthest.radius);
        if (best.radius <= inner.radius || larger.radius <= inner.radius) break;
        inner = larger;
    }
    return best;
}

// `bounds` is measured along the axes of `frame`.
struct FramedBox {
    Transform3 frame;
    Bounds3 bounds;

    FramedBox(const std::vector<Ball>& balls, const Transform3& axes) : frame(axes) {
        for (const Ball& ball : balls) {
            const Vec3 at{dot(ball.centre, frame.x_axis), dot(ball.centre, frame.y_axis),
                          dot(ball.centre, frame.z_axis)};
            bounds.add(grown(Bounds3{at, at}, ball.radius));
        }
    }

    // By volume; a little thickness lets flat boxes be told apart by area, and thin ones by length.
    double cost(double thickness) const {
        const Vec3 size = bounds.size() + Vec3::all(thickness);
        return size.x * size.y * size.z;
    }

    Part part() const {
        return part_3d(Box3{bounds.size()},
                       {apply(frame, bounds.centre()), frame == Transform3{} ? Rotation3{} : rotation_of(frame)});
    }
};

FramedBox smallest_framed_box(const std::vector<Ball>& balls) {
    std::vector<Vec3> centres;
    centres.reserve(balls.size());
    for (const Ball& ball : balls) centres.push_back(ball.centre);
    PolytopeStore store;
    const Polytope hull = hull_of(centres, store);
    std::vector<Vec3> normals;
    for (std::size_t i = 0; i < hull.faces.size(); i += 1 + hull.faces.size() / limits::kBoxFacesTried)
        normals.push_back(hull.faces[i].normal);
    if (normals.empty()) normals.push_back(perpendicular_to(hull.vertices.back() - hull.vertices.front()));

    FramedBox best(balls, {});
    const double thickness = tolerance::kThinHull * largest(best.bounds.size());
    for (const Vec3 normal : normals) {
        const Vec3 u = perpendicular_to(normal);
        const Vec3 v = cross(normal, u);
        Ring shadow;
        for (const Vec3 vertex : hull.vertices) shadow.push_back({dot(vertex, u), dot(vertex, v)});
        const Vec2 axis = smallest_box(convex_hull(shadow)).axis;
        const Vec3 along = u * axis.x + v * axis.y;
        const FramedBox box(balls, {along, cross(normal, along), normal});
        if (box.cost(thickness) < best.cost(thickness) * (1 - tolerance::kAreaCheck)) best = box;
    }
    return best;
}

std::vector<Vec3> vertices_of(const Polytope& piece) {
    return {piece.vertices.begin(), piece.vertices.end()};
}

// The corners of the space behind all the planes: each face of the hull of their duals about `inside` gives one.
std::vector<Vec3> corners_behind(const std::vector<Plane>& planes, Vec3 inside) {
    std::vector<Vec3> duals;
    duals.reserve(planes.size());
    for (const Plane& plane : planes) duals.push_back(plane.normal / -plane.height_of(inside));
    PolytopeStore store;
    std::vector<Vec3> corners;
    for (const Plane& face : hull_of(duals, store).faces) corners.push_back(inside + face.normal / face.offset);
    return corners;
}

std::vector<Vec3> trimmed_box(const Polytope& hull, const Polytope& box, std::size_t most) {
    const double noise = tolerance::rounding(magnitude(polytope_bounds(box)));
    std::vector<Plane> planes(box.faces.begin(), box.faces.end());
    std::vector<Vec3> corners = vertices_of(box);
    while (planes.size() < 2 * most) {
        Vec3 worst;
        for (const Vec3 corner : corners) {
            const Vec3 out = corner - in_3d::closest_on_core(hull, corner, noise);
            if (length(out) > length(worst)) worst = out;
        }
        if (length(worst) * tolerance::kParallel <= noise) break;
        planes.push_back({normalized(worst), reach_along(hull.vertices, normalized(worst))});
        std::vector<Vec3> next = corners_behind(planes, hull.centre);
        if (next.size() > most) break;
        corners = std::move(next);
    }
    return corners;
}

// Empty if the chosen vertices enclose no volume.
std::vector<Vec3> swollen_subset(const Polytope& hull, std::size_t most) {
    const double noise = tolerance::rounding(magnitude(polytope_bounds(hull)));
    std::vector<Vec3> chosen{hull.vertices[farthest_along(hull.vertices, {1, 0, 0})]};
    PolytopeStore store;
    Polytope inner = hull_of(chosen, store);
    std::vector<double> at_most(hull.vertices.size(), kInfinity);  // distances only fall as it grows
    while (chosen.size() < most) {
        std::size_t farthest = 0;
        for (double known = -1; known < at_most[farthest];) {
            const Vec3 vertex = hull.vertices[farthest];
            const Vec3 out = vertex - in_3d::closest_on_core(inner, vertex, noise);
            // The fourth must leave the plane of the first three.
            known = inner.faces.size() == 2 ? std::abs(inner.faces[0].height_of(vertex)) : length(out);
            at_most[farthest] = known;
            const auto next =
                static_cast<std::size_t>(std::max_element(at_most.begin(), at_most.end()) - at_most.begin());
            if (at_most[next] > known) farthest = next;
        }
        chosen.push_back(hull.vertices[farthest]);
        if (inner.faces.size() == 2) std::fill(at_most.begin(), at_most.end(), kInfinity);
        store.clear();
        inner = hull_of(chosen, store);
    }
    if (!inner.has_volume()) return {};
    double factor = 1;
    for (const Plane& face : inner.faces) {
        const double reach = reach_along(hull.vertices, face.normal) - dot(face.normal, inner.centre);
        factor = std::max(factor, reach / -face.height_of(inner.centre));
    }
    for (Vec3& point : chosen) point = lerp(inner.centre, point, factor);
    return chosen;
}

std::vector<Vec3> capped_hull(const Polytope& hull, const std::vector<Ball>& balls, std::size_t most) {
    PolytopeStore store;
    const Polytope box = cut_3d(smallest_framed_box(balls).part(), store).pieces.front();
    std::vector<Vec3> swollen = hull.has_volume() ? swollen_subset(hull, most) : std::vector<Vec3>{};
    if (swollen.empty()) return vertices_of(box);
    if (most < box.vertices.size()) return swollen;
    std::vector<Vec3> cut_down = trimmed_box(hull, box, most);
    return core_volume(hull_of(cut_down, store)) <= core_volume(hull_of(swollen, store)) ? cut_down : swollen;
}

Part hull_part_around(const std::vector<Ball>& balls, std::size_t most) {
    std::vector<Vec3> points;
    for (const Ball& ball : balls) {
        const std::vector<Vec3> around = enclosing_points({{&ball.centre, 1}, ball.radius});
        points.insert(points.end(), around.begin(), around.end());
    }
    PolytopeStore store;
    const Polytope hull = hull_of(points, store);
    points = most == 0 || hull.vertices.size() <= most ? vertices_of(hull) : capped_hull(hull, balls, most);
    std::sort(points.begin(), points.end());
    return part_3d(Hull{std::move(points)});
}

}  // namespace

Part fitted_3d(const Part& part, Fit fit, unsigned max_vertices) {
    PolytopeStore store;
    const std::vector<Polytope> pieces = cut_3d(part, store).pieces;
    if (pieces.empty()) return part_of({});
    const std::vector<Ball> balls = extreme_balls(pieces);
    if (fit == Fit::aabb) return FramedBox(balls, {}).part();
    if (fit == Fit::obb) return smallest_framed_box(balls).part();
    if (fit == Fit::sphere) {
        const Ball sphere = smallest_sphere(balls);
        return part_3d(Sphere{sphere.radius}, {sphere.centre});
    }
    const bool is_own_hull = pieces.size() == 1 && pieces[0].radius > 0 && max_vertices == 0;
    return is_own_hull ? part : hull_part_around(balls, max_vertices);
}

void require_fit_for_dimensions(const Scene& scene, Fit fit) {
    if (fit == Fit::circle && scene.settings.dimensions == 3) {
        throw Error("mixed-dimensions", "--fit circle is 2D and this scene is 3D; use --fit sphere", scene.name);
    }
    if (fit == Fit::sphere && scene.settings.dimensions == 2) {
        throw Error("mixed-dimensions", "--fit sphere is 3D and this scene is 2D; use --fit circle", scene.name);
    }
}

}  // namespace collide
