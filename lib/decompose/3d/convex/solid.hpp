// The space that a mesh takes up, as hulls are measured against it: the inside of its closed patches, and all of its
// faces, lines and points.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "decompose/3d/mesh.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/polytope.hpp"

namespace collide::convex {

struct Triangle {
    std::array<Vec3, 3> corners;
    Plane plane;  // by its winding; the normal is zero if there is no area
    double area = 0;
    std::uint32_t patch = 0;
    std::uint32_t flat = 0;  // the largest of the connected triangles in its plane
    bool faces_inward = false;
    // The triangle across each side, where the two make a reflex edge.
    std::array<std::optional<std::uint32_t>, 3> reflex = {};

    Vec3 outward() const { return faces_inward ? -plane.normal : plane.normal; }
    Vec3 centre() const { return (corners[0] + corners[1] + corners[2]) / 3; }
    double distance_squared_to(Vec3 point) const;
};

struct Nearest {
    std::uint32_t triangle = 0;
    double distance = kInfinity;
};

// A patch and its cavities, by the number of the first; or, without a value, the whole solid.
using ShellChoice = std::optional<std::uint32_t>;

class Solid {
public:
    // It must have a face.
    explicit Solid(const CleanMesh& mesh);

    const std::vector<Triangle>& triangles() const { return triangles_; }
    const BoundsTree<3>& tree() const { return tree_; }
    const Bounds3& bounds() const { return tree_.root().bounds; }
    double size() const { return length(bounds().size()); }
    double noise() const { return noise_; }

    // At right angles, and along its largest flat faces, so that they turn with it.
    const std::array<Vec3, 3>& axes() const { return axes_; }

    std::uint32_t shell_of(const Triangle& triangle) const { return patches_[triangle.patch].shell; }

    // A point on the surface may count as either.
    bool contains(Vec3 point, ShellChoice shell = {}) const;

    Nearest nearest(Vec3 point) const;
    bool has_surface_within(Vec3 point, double reach) const;

private:
    struct Patch {
        std::uint32_t shell = 0;
        bool closed = false;
        bool by_parity = false;
    };

    void find_shells(const CleanMesh& mesh);
    void find_flats_and_reflex_edges(const CleanMesh& mesh);
    void find_axes();

    std::vector<Triangle> triangles_;
    std::vector<Patch> patches_;
    BoundsTree<3> tree_;
    std::array<Vec3, 3> axes_;
    double noise_ = 0;
};

}  // namespace collide::convex
