#include "geometry/polytope.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "geometry/orientation.hpp"
#include "geometry/tolerance.hpp"

namespace collide {
namespace {

constexpr std::array<PolytopeEdge, 1> kSegmentEdges{{{0, 1}}};
constexpr std::array<PolytopeEdge, 3> kTriangleEdges{{{0, 1, 0, 1}, {1, 2, 0, 1}, {2, 0, 0, 1}}};

// Face 2k is at the low end of axis k and face 2k + 1 at the high end.
constexpr std::array<PolytopeEdge, 12> kBoxEdges = [] {
    std::array<PolytopeEdge, 12> edges{};
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        const std::uint32_t axis = i / 4;
        const std::uint32_t next = (axis + 1) % 3;
        const std::uint32_t last = (axis + 2) % 3;
        const std::uint32_t at_next = i & 1U;
        const std::uint32_t at_last = i >> 1 & 1U;
        const std::uint32_t from = at_next << next | at_last << last;
        edges[i] = {from, from | 1U << axis, 2 * next + at_next, 2 * last + at_last};
        if (at_next != at_last) std::swap(edges[i].left, edges[i].right);
    }
    return edges;
}();

Vec3 mean_of(std::span<const Vec3> points) {
    Vec3 sum;
    for (const Vec3 point : points) sum += point;
    return sum / static_cast<double>(points.size());
}

Polytope finished(std::span<const Vec3> vertices, std::span<Plane> faces, std::span<const PolytopeEdge> edges) {
    for (Plane& face : faces) face.offset = -kInfinity;
    for (const PolytopeEdge& edge : edges) {
        Plane& left = faces[edge.left];
        Plane& right = faces[edge.right];
        left.offset = std::max(left.offset, dot(left.normal, vertices[edge.from]));
        right.offset = std::max(right.offset, dot(right.normal, vertices[edge.to]));
    }
    return {vertices, 0, mean_of(vertices), faces, edges};
}

// What `transform` does to normals, but for their length.
Transform3 normal_transform(const Transform3& transform) {
    const auto [x, y, z, origin] = transform;
    const double sign = determinant(transform) < 0 ? -1 : 1;
    return {cross(y, z) * sign, cross(z, x) * sign, cross(x, y) * sign};
}

}  // namespace

std::vector<std::vector<std::uint32_t>> face_rings(const Polytope& piece) {
    if (piece.faces.empty()) return {};
    std::vector<std::map<std::uint32_t, std::uint32_t>> next(piece.faces.size());
    for (const PolytopeEdge& edge : piece.edges) {
        next[edge.left][edge.from] = edge.to;
        next[edge.right][edge.to] = edge.from;
    }
    std::vector<std::vector<std::uint32_t>> rings;
    for (const std::map<std::uint32_t, std::uint32_t>& after : next) {
        std::vector<std::uint32_t>& ring = rings.emplace_back(1, after.begin()->first);
        while (ring.size() < after.size()) ring.push_back(after.at(ring.back()));
    }
    return rings;
}

Vec3 area_normal(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 plain = cross(b - a, c - a);
    if (length_squared(plain) >= tolerance::kThinTriangle * length_squared(b - a) * length_squared(c - a)) return plain;
    const auto seen_along = [&](int u, int v) { return exact_area({a[u], a[v]}, {b[u], b[v]}, {c[u], c[v]}); };
    return {seen_along(1, 2), seen_along(2, 0), seen_along(0, 1)};
}

template <class T>
std::span<T> PolytopeStore::claim(std::size_t count) {
    static_assert(sizeof(T) % alignof(double) == 0 && std::is_trivially_copyable_v<T>);
    constexpr std::size_t kSmallestChunk = 256;
    constexpr std::size_t kLargestChunk = std::size_t{1} << 18;
    const std::size_t bytes = count * sizeof(T);
    if (chunks_.empty() || used_ + bytes > capacity_) {
        capacity_ = std::max(bytes, std::clamp(2 * capacity_, kSmallestChunk, kLargestChunk));
        chunks_.emplace_back(new std::byte[capacity_]);
        used_ = 0;
    }
    used_ += bytes;
    return {reinterpret_cast<T*>(chunks_.back().get() + (used_ - bytes)), count};
}

void PolytopeStore::clear() {
    if (!chunks_.empty()) chunks_.erase(chunks_.begin(), chunks_.end() - 1);
    used_ = 0;
}

Polytope PolytopeStore::segment(Vec3 a, Vec3 b, double radius) {
    const std::span<Vec3> vertices = claim<Vec3>(a == b ? 1 : 2);
    vertices.front() = a;
    vertices.back() = b;
    return {vertices, radius, mean_of(vertices), {}, {kSegmentEdges.data(), vertices.size() - 1}};
}

Polytope PolytopeStore::triangle(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = area_normal(a, b, c);
    const Vec3 sides{distance(b, c), distance(c, a), distance(a, b)};
    const double longest = largest(sides);
    if (length(normal) <= tolerance::rounding(longest) * longest) {
        return longest == sides.x ? segment(b, c) : longest == sides.y ? segment(c, a) : segment(a, b);
    }
    const std::array<Vec3, 3> corners{a, b, c};
    return polygon(corners, normal);
}

Polytope PolytopeStore::polygon(std::span<const Vec3> ring, Vec3 normal) {
    const std::span<Vec3> vertices = claim<Vec3>(ring.size());
    std::copy(ring.begin(), ring.end(), vertices.begin());
    const std::span<Plane> faces = claim<Plane>(2);
    faces[0].normal = normalized(normal);
    faces[1].normal = -faces[0].normal;
    if (ring.size() == 3) return finished(vertices, faces, kTriangleEdges);
    const std::span<PolytopeEdge> edges = claim<PolytopeEdge>(ring.size());
    const auto count = static_cast<std::uint32_t>(ring.size());
    for (std::uint32_t i = 0; i < count; ++i) edges[i] = {i, (i + 1) % count, 0, 1};
    return finished(vertices, faces, edges);
}

Polytope PolytopeStore::box(const Transform3& frame) {
    Transform3 right_handed = frame;
    if (determinant(frame) < 0) right_handed.x_axis = -frame.x_axis;
    const std::span<Vec3> vertices = claim<Vec3>(8);
    for (unsigned i = 0; i < vertices.size(); ++i) {
        vertices[i] = apply(right_handed, Vec3{2.0 * (i & 1U) - 1, 1.0 * (i & 2U) - 1, 0.5 * (i & 4U) - 1});
    }
    const std::span<Plane> faces = claim<Plane>(6);
    const Transform3 normals = normal_transform(right_handed);
    faces[1].normal = normalized(normals.x_axis);
    faces[3].normal = normalized(normals.y_axis);
    faces[5].normal = normalized(normals.z_axis);
    for (std::size_t i = 0; i < faces.size(); i += 2) faces[i].normal = -faces[i + 1].normal;
    Polytope result = finished(vertices, faces, kBoxEdges);
    result.centre = frame.origin;
    result.is_box = true;
    return result;
}

Polytope PolytopeStore::copy(const Polytope& shape, const Transform3& transform) {
    const std::span<const Vec3> from = shape.vertices;
    if (from.size() <= 2) return segment(apply(transform, from.front()), apply(transform, from.back()), shape.radius);
    if (from.size() == 3) {
        return triangle(apply(transform, from[0]), apply(transform, from[1]), apply(transform, from[2]));
    }
    const std::span<Vec3> vertices = claim<Vec3>(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) vertices[i] = apply(transform, from[i]);
    const std::span<Plane> faces = claim<Plane>(shape.faces.size());
    const Transform3 normals = normal_transform(transform);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        faces[i].normal = normalized(apply_to_direction(normals, shape.faces[i].normal));
    }
    const std::span<PolytopeEdge> edges = claim<PolytopeEdge>(shape.edges.size());
    std::copy(shape.edges.begin(), shape.edges.end(), edges.begin());
    if (determinant(transform) < 0) {
        for (PolytopeEdge& edge : edges) std::swap(edge.left, edge.right);
    }
    Polytope result = finished(vertices, faces, edges);
    result.is_box = shape.is_box;
    return result;
}

}  // namespace collide
