#include "decompose/3d/convex/vertex_limit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "decompose/3d/convex/rough_hull.hpp"
#include "decompose/3d/hull.hpp"
#include "geometry/ring.hpp"

namespace collide::convex {
namespace {

constexpr double kLargeFaceShare = 0.02;
constexpr std::size_t kFewVertices = 32;

Vec3 polygon_area(std::span<const Vec3> polygon) {
    Vec3 sum;
    for (std::size_t i = 2; i < polygon.size(); ++i) sum += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return sum * 0.5;
}

// The narrowest that lies on the face and along one of its sides.
Cell box_on_face(const Cell& hull, std::span<const Vec3> face, double margin) {
    const Vec3 normal = normalized(polygon_area(face));
    const auto width = [&](Vec3 way) {
        const Interval range = heights_of(hull.corners, {way, 0});
        return range.high - range.low;
    };
    Vec3 best = perpendicular_to(normal);
    for (std::size_t i = 0; i < face.size(); i += 1 + face.size() / 16) {
        const Vec3 across = cross(normal, face[next_index(i, face.size())] - face[i]);
        if (across == Vec3{}) continue;
        const Vec3 way = normalized(across);
        if (width(way) * width(cross(normal, way)) < width(best) * width(cross(normal, best))) best = way;
    }
    return box_around(hull.corners, {normal, best, cross(normal, best)}, margin);
}

Cell tetrahedron_around(const Cell& box) {
    const Vec3 origin = box.corners[0];
    const Points corners{origin, lerp(origin, box.corners[1], 3), lerp(origin, box.corners[2], 3),
                         lerp(origin, box.corners[4], 3)};
    PolytopeStore store;
    return cell_of(hull_of(corners, store));
}

// The walls of a flat hull stand on its sides.
std::vector<Plane> walls_of(const Cell& hull) {
    if (!hull.planes.empty()) return hull.planes;
    const std::span<const Vec3> ring = hull.faces[0];
    const Vec3 normal = polygon_area(ring);
    std::vector<Plane> walls;
    walls.reserve(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i)
        walls.push_back(plane_through(ring[i], normalized(cross(ring[next_index(i, ring.size())] - ring[i], normal))));
    return walls;
}

// The space behind a few of the hull's faces, each the one that cuts deepest for its size. Unlike a trimmed box, it can
// be a wedge. Empty if none has few enough corners.
Points behind_main_faces(const Cell& hull, std::span<const double> areas, std::size_t most, double noise) {
    Cell cell = box_around(hull.corners, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, length(long_axis(hull.corners)));
    Points best;
    for (std::size_t round = 0; round < most / 2 + 4; ++round) {
        std::pair<double, std::size_t> deepest{0, 0};
        for (std::size_t f = 0; f < hull.planes.size(); ++f) {
            const double depth = heights_of(cell.corners, hull.planes[f]).high - 4 * noise;
            deepest = std::max(deepest, {depth * std::sqrt(areas[f]), f});
        }
        if (deepest.first == 0 || !divides(hull.planes[deepest.second], cell.corners, noise)) break;
        cell = cell_behind(cell, hull.planes[deepest.second], noise);
        if (cell.corners.size() <= most) best = cell.corners;
    }
    return best;
}

}  // namespace

Points enclosing_corners(const Cell& hull, std::size_t most, double noise) {
    std::vector<double> areas(hull.faces.size());
    for (std::size_t f = 0; f < areas.size(); ++f) areas[f] = length(polygon_area(hull.faces[f]));
    std::vector<std::size_t> order(areas.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return areas[a] > areas[b]; });
    Cell cell = box_on_face(hull, hull.faces[order[0]], hull.planes.empty() ? 64 * noise : 0);
    if (most < cell.corners.size()) cell = tetrahedron_around(cell);
    const auto cut = [&](const Plane& plane) {
        if (!divides(plane, cell.corners, 4 * noise)) return false;
        Cell part = cell_behind(cell, plane, noise);
        if (part.corners.size() > most) return false;
        cell = std::move(part);
        return true;
    };
    const double large = kLargeFaceShare * std::accumulate(areas.begin(), areas.end(), 0.0);
    for (std::size_t i = 0; i < std::min(hull.planes.size(), most / 8) && areas[order[i]] >= large; ++i)
        cut(hull.planes[order[i]]);

    const std::vector<Plane> walls = walls_of(hull);
    std::map<Vec3, std::pair<double, std::size_t>> outside;  // each corner's height over a wall, and that wall
    for (std::size_t round = 0; round < 2 * most; ++round) {
        std::pair<double, std::size_t>* worst = nullptr;
        for (const Vec3 corner : cell.corners) {
            const auto [known, is_new] = outside.try_emplace(corner);
            for (std::size_t w = 0; is_new && w < walls.size(); ++w)
                known->second = std::max(known->second, {walls[w].height_of(corner), w});
            if (worst == nullptr || known->second > *worst) worst = &known->second;
        }
        if (worst == nullptr || worst->first <= 4 * noise) break;
        if (!cut(walls[worst->second])) worst->first = 0;
    }
    const Points other = most <= kFewVertices ? behind_main_faces(hull, areas, most, noise) : Points{};
    const bool is_smaller =
        !other.empty() && !hull.planes.empty() && rough_hull(other).volume < rough_hull(cell.corners).volume;
    return is_smaller ? other : cell.corners;
}

std::vector<Points> fan_of(std::span<const Vec3> polygon, std::size_t most) {
    std::vector<Points> parts;
    for (std::size_t i = 1; i + 1 < polygon.size(); i += most - 2) {
        const std::span<const Vec3> run = polygon.subspan(i, std::min(most - 1, polygon.size() - i));
        parts.emplace_back(run.begin(), run.end()).push_back(polygon[0]);
    }
    return parts;
}

std::vector<Points> pyramids_of(const Cell& hull, std::size_t most) {
    std::vector<Points> best;
    for (const Vec3 apex : hull.corners) {
        std::vector<Points> pyramids;
        for (std::size_t f = 0; f < hull.faces.size(); ++f) {
            if (std::ranges::count(hull.faces[f], apex) > 0) continue;
            for (Points& base : fan_of(hull.faces[f], most - 1)) pyramids.emplace_back(std::move(base)).push_back(apex);
        }
        if (best.empty() || pyramids.size() < best.size()) best = std::move(pyramids);
    }
    return best;
}

}  // namespace collide::convex
