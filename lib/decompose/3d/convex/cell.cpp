#include "decompose/3d/convex/cell.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/far_pair.hpp"
#include "geometry/ring.hpp"

namespace collide::convex {
namespace {

// Puts the corners of a convex polygon in order round it.
void order_round(Points& corners, Vec3 normal) {
    const Vec3 centre = mean_point(corners);
    const Vec3 u = perpendicular_to(normal);
    const Vec3 v = cross(normal, u);
    std::vector<std::pair<double, Vec3>> turns;
    turns.reserve(corners.size());
    for (const Vec3 corner : corners) {
        const Vec2 way{dot(corner - centre, u), dot(corner - centre, v)};
        const double share = way == Vec2{} ? 0 : way.x / (std::abs(way.x) + std::abs(way.y));
        turns.emplace_back(way.y >= 0 ? 1 - share : 3 + share, corner);
    }
    std::sort(turns.begin(), turns.end(), [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : a.second < b.second;
    });
    for (std::size_t i = 0; i < turns.size(); ++i) corners[i] = turns[i].second;
}

}  // namespace

Interval heights_of(std::span<const Vec3> points, const Plane& plane) {
    Interval range = kEmptyInterval;
    for (const Vec3 point : points) {
        const double height = plane.height_of(point);
        range = {std::min(range.low, height), std::max(range.high, height)};
    }
    return range;
}

bool divides(const Plane& plane, std::span<const Vec3> points, double margin) {
    const Interval range = heights_of(points, plane);
    return range.low < -margin && range.high > margin;
}

void append_part_behind(std::span<const Vec3> polygon, const Plane& plane, double on, Points& out) {
    if (polygon.empty()) return;
    Vec3 from = polygon.back();
    double before = plane.height_of(from);
    for (const Vec3 to : polygon) {
        const double height = plane.height_of(to);
        if ((before < -on && height > on) || (before > on && height < -on)) {
            // From the same end each time, so that all faces at an edge, on both sides, get the same point.
            out.push_back(from < to ? lerp(from, to, before / (before - height))
                                    : lerp(to, from, height / (height - before)));
        }
        if (height <= on) out.push_back(to);
        from = to;
        before = height;
    }
}

Vec3 mean_point(std::span<const Vec3> points) {
    Vec3 sum;
    for (const Vec3 point : points) sum += point - points[0];
    return points[0] + sum / static_cast<double>(points.size());
}

void sort_and_drop_repeats(Points& points) {
    std::sort(points.begin(), points.end());
    points.erase(std::unique(points.begin(), points.end()), points.end());
}

Vec3 long_axis(std::span<const Vec3> points) {
    const auto [one, other] = far_pair(points);
    return other - one;
}

Cell cell_of(const Polytope& piece) {
    Cell cell{{}, {}, {piece.vertices.begin(), piece.vertices.end()}};
    if (!piece.has_volume()) {
        cell.faces.add(piece.vertices);
        return cell;
    }
    cell.planes.assign(piece.faces.begin(), piece.faces.end());
    for (const std::vector<std::uint32_t>& ring : face_rings(piece)) {
        for (const std::uint32_t corner : ring) cell.faces.corners.push_back(piece.vertices[corner]);
        cell.faces.end_polygon();
    }
    return cell;
}

Cell box_around(std::span<const Vec3> points, const std::array<Vec3, 3>& axes, double margin) {
    Vec3 centre;
    std::array<Vec3, 3> halves;
    for (std::size_t i = 0; i < 3; ++i) {
        const Interval range = heights_of(points, {axes[i], 0});
        centre += axes[i] * ((range.low + range.high) / 2);
        halves[i] = axes[i] * ((range.high - range.low) / 2 + margin);
    }
    PolytopeStore store;
    return cell_of(store.box({halves[0], halves[1], halves[2], centre}));
}

Cell cell_behind(const Cell& cell, const Plane& plane, double noise) {
    Cell part;
    Points& corners = part.faces.corners;
    corners.reserve(cell.faces.corners.size() + 16);
    part.faces.ends.reserve(cell.faces.size() + 1);
    if (cell.planes.empty()) {
        append_part_behind(cell.faces[0], plane, noise, corners);
        corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
        part.faces.end_polygon();
        part.corners = corners;
        return part;
    }
    part.planes.reserve(cell.planes.size() + 1);
    Points cap;
    cap.reserve(16);
    for (std::size_t f = 0; f < cell.faces.size(); ++f) {
        const std::size_t first = corners.size();
        append_part_behind(cell.faces[f], plane, noise, corners);
        bool reaches_behind = false;
        for (const Vec3 corner : std::span(corners).subspan(first)) {
            if (plane.height_of(corner) < -noise) {
                reaches_behind = true;
            } else if (std::ranges::find(cap, corner) == cap.end()) {
                cap.push_back(corner);
            }
        }
        if (reaches_behind) {
            part.faces.end_polygon();
            part.planes.push_back(cell.planes[f]);
        } else {
            corners.resize(first);
        }
    }
    part.corners.reserve(cell.corners.size() + cap.size());
    for (const Vec3 corner : cell.corners) {
        if (plane.height_of(corner) < -noise) part.corners.push_back(corner);
    }
    part.corners.insert(part.corners.end(), cap.begin(), cap.end());
    if (!cap.empty()) order_round(cap, plane.normal);
    part.faces.add(cap);
    part.planes.push_back(plane);
    return part;
}

}  // namespace collide::convex
