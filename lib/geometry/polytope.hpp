// The one convex piece type in 3D: all the points within a radius of a convex core. One vertex makes a point or a
// sphere, two a segment or a capsule. A flat core has two faces, back to back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/transform_3d.hpp"

namespace collide {

struct Plane {
    Vec3 normal;  // outward, of length 1
    double offset = 0;

    constexpr double height_of(Vec3 point) const { return dot(normal, point) - offset; }
};

// Seen from outside, going from `from` to `to` has the face `left` on the left.
struct PolytopeEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t left = 0;
    std::uint32_t right = 0;
};

// Borrows its arrays from a PolytopeStore.
struct Polytope {
    std::span<const Vec3> vertices;
    double radius = 0;
    Vec3 centre;  // the mean of the vertices
    std::span<const Plane> faces;
    std::span<const PolytopeEdge> edges;
    bool is_box = false;  // perhaps sheared; bit k of a vertex's index says at which end of axis k it is

    bool has_volume() const { return radius > 0 || faces.size() > 2; }
};

// The index of the first of the points that lie farthest along `direction`.
inline std::uint32_t farthest_along(std::span<const Vec3> points, Vec3 direction) {
    std::uint32_t best = 0;
    double most = dot(points[0], direction);
    for (std::uint32_t i = 1; i < points.size(); ++i) {
        const double along = dot(points[i], direction);
        best = along > most ? i : best;
        most = along > most ? along : most;
    }
    return best;
}

inline double reach_along(std::span<const Vec3> points, Vec3 direction) {
    double most = -kInfinity;
    for (const Vec3 point : points) most = std::max(most, dot(point, direction));
    return most;
}

inline Bounds3 polytope_bounds(const Polytope& piece) {
    return grown(bounds_of(piece.vertices), piece.radius);
}

// The edges of a box from its lowest vertex, halved.
inline Vec3 half_axis(const Polytope& box, int axis) {
    return (box.vertices[std::size_t{1} << axis] - box.vertices[0]) * 0.5;
}

// Each face's vertices in order, counter-clockwise from outside.
std::vector<std::vector<std::uint32_t>> face_rings(const Polytope& piece);

// The normal of abc, as long as twice its area, with nearly full precision however thin it is.
Vec3 area_normal(Vec3 a, Vec3 b, Vec3 c);

// Makes polytopes, which stay valid while it lives, even if it is moved. Each one's arrays lie side by side.
class PolytopeStore {
public:
    // A point if the ends are the same.
    Polytope segment(Vec3 a, Vec3 b, double radius = 0);

    // The longest side if the corners are in line.
    Polytope triangle(Vec3 a, Vec3 b, Vec3 c);

    // `frame` takes the cube from -1 to 1 to the box, which must have volume.
    Polytope box(const Transform3& frame);

    // A convex ring, counter-clockwise seen from where `normal` points.
    Polytope polygon(std::span<const Vec3> ring, Vec3 normal);

    // `shape` after `transform`, with its radius unchanged. Its centre and its faces' offsets are not read.
    Polytope copy(const Polytope& shape, const Transform3& transform = {});

    // Ends every polytope made so far, and keeps some memory for the next ones.
    void clear();

private:
    template <class T>
    std::span<T> claim(std::size_t count);

    std::vector<std::unique_ptr<std::byte[]>> chunks_;
    std::size_t capacity_ = 0;  // of the last chunk
    std::size_t used_ = 0;
};

}  // namespace collide
