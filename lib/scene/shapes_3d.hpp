// What a 3D shape is made of, as its file described it. Nothing here is cut, cleaned or placed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "geometry/transform_3d.hpp"
#include "scene/shapes_2d.hpp"
#include "support/diagnostic.hpp"

namespace collide {

struct Sphere {
    double radius = 0;
};

// Centred on the origin.
struct Box3 {
    Vec3 size;
};

struct Segment3 {
    Vec3 a;
    Vec3 b;
};

struct Capsule3 {
    Vec3 a;
    Vec3 b;
    double radius = 0;
};

// The convex hull of at least one point.
struct Hull {
    std::vector<Vec3> points;
};

// Faces of any winding, which may be concave or bent. One with two corners is a line and one with one a point.
struct MeshData {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> corners;  // places in `vertices`, face after face
    std::vector<std::uint32_t> face_ends;

    std::size_t face_count() const { return face_ends.size(); }
    std::span<const std::uint32_t> face(std::size_t i) const {
        return {corners.data() + (i == 0 ? 0 : face_ends[i - 1]), corners.data() + face_ends[i]};
    }
    void end_face() { face_ends.push_back(static_cast<std::uint32_t>(corners.size())); }
};

struct Mesh {
    std::shared_ptr<const MeshData> data;
};

// The parts of a Compound and of an Instance's prototype are Part3Ref too.
using Geometry3 = std::variant<Point, Sphere, Box3, Segment3, Capsule3, Hull, Mesh, Compound, Instance>;

struct Part3 {
    Geometry3 geometry;
    Placement3 placement;
};

inline Part part_3d(Geometry3 geometry, const Placement3& placement = {}) {
    return {Part3Ref{std::make_shared<const Part3>(Part3{std::move(geometry), placement})}};
}

// Throws Error for a 2D part.
inline const Part3& as_3d(const Part& part) {
    const auto* ref = std::get_if<Part3Ref>(&part.geometry);
    if (ref == nullptr) throw Error("mixed-dimensions", "expected a 3D shape, not a 2D one");
    return *ref->part3;
}

}  // namespace collide
