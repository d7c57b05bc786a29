// Convex polygons and polyhedra that planes cut apart.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/polytope.hpp"

namespace collide::convex {

using Points = std::vector<Vec3>;

// Convex polygons, end to end. One with two corners is a line, and one with one a point.
struct Polygons {
    Points corners;
    std::vector<std::uint32_t> ends;

    std::size_t size() const { return ends.size(); }
    std::span<const Vec3> operator[](std::size_t i) const {
        return {corners.data() + (i == 0 ? 0 : ends[i - 1]), corners.data() + ends[i]};
    }
    void end_polygon() { ends.push_back(static_cast<std::uint32_t>(corners.size())); }
    void add(std::span<const Vec3> polygon) {
        corners.insert(corners.end(), polygon.begin(), polygon.end());
        end_polygon();
    }
};

inline Plane plane_through(Vec3 point, Vec3 normal) {
    return {normal, dot(normal, point)};
}

inline Plane flipped(const Plane& plane) {
    return {-plane.normal, -plane.offset};
}

Interval heights_of(std::span<const Vec3> points, const Plane& plane);

// Whether there are points more than `margin` from the plane on both sides.
bool divides(const Plane& plane, std::span<const Vec3> points, double margin);

// Appends the corners of the part of `polygon` behind the plane. A corner within `on` of it stays as it is.
void append_part_behind(std::span<const Vec3> polygon, const Plane& plane, double on, Points& out);

Vec3 mean_point(std::span<const Vec3> points);
void sort_and_drop_repeats(Points& points);

// From one end to the other of about their longest extent.
Vec3 long_axis(std::span<const Vec3> points);

// Without volume, it has one face and no planes.
struct Cell {
    Polygons faces;
    std::vector<Plane> planes;  // one for each face
    Points corners;
};

Cell cell_of(const Polytope& piece);

// The box along `axes` that is `margin` clear of the points.
Cell box_around(std::span<const Vec3> points, const std::array<Vec3, 3>& axes, double margin);

// The plane must divide the cell's corners by more than `noise`.
Cell cell_behind(const Cell& cell, const Plane& plane, double noise);

}  // namespace collide::convex
