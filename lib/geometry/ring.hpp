// Closed outlines. The first point is not repeated at the end.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "geometry/transform.hpp"
#include "geometry/vec.hpp"

namespace collide {

using Ring = std::vector<Vec2>;
using Rings = std::vector<Ring>;
using RingView = std::span<const Vec2>;

constexpr std::size_t next_index(std::size_t i, std::size_t size) {
    return i + 1 == size ? 0 : i + 1;
}
constexpr std::size_t previous_index(std::size_t i, std::size_t size) {
    return (i == 0 ? size : i) - 1;
}

// Shoelace area: positive when the inside is on the left.
double signed_area(RingView ring);
double signed_area(const Rings& rings);
double perimeter(RingView ring);

// +1 or -1, the winding, if the ring goes round once and turns the same way at every vertex; otherwise 0. Exact.
int convex_winding(RingView ring);

// The mean of the vertices, if the ring goes once round it without ever turning back. The ring is then simple, and all
// of it can be seen from there. Exact.
std::optional<Vec2> star_centre(RingView ring);

// Removes repeated points and points that lie exactly on the way between their neighbours.
void drop_redundant_points(Ring& ring);

// Strictly convex, with positive area; fewer than three points if they are all in line.
Ring convex_hull(RingView points);

// Whether a ray from `point` crosses the ring an odd number of times. Exact, but either answer on the ring itself.
bool encloses(RingView ring, Vec2 point);

// The ring after `transform`, reversed under a mirror so that the inside stays on the same side.
Ring transformed(RingView ring, const Transform& transform);

// A polygon inscribed in the circle, within tolerance::kCurveError, with a vertex at each end of both axes.
Ring circle_outline(Vec2 centre, double radius);

// The same for all the points within `radius` of a convex ring, a segment or a point.
Ring rounded_outline(RingView convex, double radius);

}  // namespace collide
