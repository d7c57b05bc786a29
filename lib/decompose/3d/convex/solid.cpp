#include "decompose/3d/convex/solid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "geometry/orientation.hpp"
#include "geometry/tolerance.hpp"
#include "support/disjoint_sets.hpp"

namespace collide::convex {
namespace {

// Which side of an edge's shadow along x the point is on. A tie goes as if the point had moved a little, so a ray
// through an edge or a vertex meets exactly one of the triangles there.
int shadow_side(Vec3 from, Vec3 to, Vec3 point) {
    if (const int side = orientation({from.y, from.z}, {to.y, to.z}, {point.y, point.z}); side != 0) return side;
    if (from.z != to.z) return from.z > to.z ? 1 : -1;
    return static_cast<int>(to.y > from.y) - static_cast<int>(to.y < from.y);
}

// 1 or -1, by its winding, if the ray from `point` along x passes through the triangle.
int ray_crossing(const Triangle& triangle, Vec3 point) {
    const auto& [a, b, c] = triangle.corners;
    const int side = shadow_side(a, b, point);
    if (side == 0 || shadow_side(b, c, point) != side || shadow_side(c, a, point) != side) return 0;
    return dot(area_normal(a, b, c), a - point) * side > 0 ? side : 0;
}

}  // namespace

double Triangle::distance_squared_to(Vec3 point) const {
    double least = kInfinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 from = corners[i];
        const Vec3 to = corners[(i + 1) % 3];
        if (dot(cross(to - from, point - from), plane.normal) > 0) continue;
        least = std::min(least, length_squared(point - closest_on_segment(from, to, point)));
    }
    const double height = dot(plane.normal, point - corners[0]);
    return least < kInfinity ? least : height * height;
}

Solid::Solid(const CleanMesh& mesh) {
    for (std::uint32_t p = 0; p < mesh.patches.size(); ++p) {
        patches_.push_back({p, mesh.patches[p].closed, !mesh.patches[p].consistent});
        for (const auto& [a, b, c] : mesh.patches[p].triangles) {
            Triangle triangle{{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, {}, 0, p};
            const Vec3 normal = area_normal(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
            const Bounds3 box = bounds_of(triangle.corners);
            if (length(normal) > tolerance::rounding(magnitude(box)) * length(box.size())) {
                triangle.plane = {normalized(normal), dot(normalized(normal), mesh.vertices[a])};
                triangle.area = length(normal) / 2;
            }
            triangles_.push_back(triangle);
        }
    }
    tree_.assign(triangles_.size(), [&](std::size_t i) { return bounds_of(triangles_[i].corners); });
    noise_ = tolerance::rounding(magnitude(bounds()));
    find_shells(mesh);
    find_flats_and_reflex_edges(mesh);
    find_axes();
}

// A patch that faces the other way from one that it meets may be a cavity in it.
void Solid::find_shells(const CleanMesh& mesh) {
    std::vector<Bounds3> boxes(patches_.size());
    for (const Triangle& triangle : triangles_) boxes[triangle.patch].add(bounds_of(triangle.corners));
    const BoundsTree<3> tree(boxes.size(), [&](std::size_t i) { return boxes[i]; });
    DisjointSets shells(boxes.size());
    for (std::size_t p = 0; p < boxes.size(); ++p) {
        if (mesh.patches[p].volume >= 0) continue;
        tree.for_each(boxes[p], [&](std::uint32_t other) {
            if (mesh.patches[other].volume > 0) shells.join(p, other);
        });
    }
    for (std::size_t p = 0; p < boxes.size(); ++p) patches_[p].shell = static_cast<std::uint32_t>(shells.leader(p));
}

void Solid::find_flats_and_reflex_edges(const CleanMesh& mesh) {
    struct Side {
        std::uint32_t low;
        std::uint32_t high;
        std::uint32_t triangle;
        std::uint32_t index;
    };
    std::vector<Side> sides;
    sides.reserve(3 * triangles_.size());
    for (const MeshPatch& patch : mesh.patches) {
        for (const auto& corners : patch.triangles) {
            const auto triangle = static_cast<std::uint32_t>(sides.size() / 3);
            for (std::uint32_t i = 0; i < 3; ++i) {
                const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3]);
                sides.push_back({low, high, triangle, i});
            }
        }
    }
    std::ranges::sort(sides, {}, [](const Side& side) { return std::tuple(side.low, side.high, side.triangle); });
    const double flat = tolerance::kFlatFace * size();
    for (Triangle& triangle : triangles_) {
        const Patch& patch = patches_[triangle.patch];
        if (!patch.closed || mesh.patches[triangle.patch].volume > 0) continue;
        triangle.faces_inward = contains(triangle.centre() + triangle.plane.normal * flat, patch.shell);
    }
    DisjointSets flats(triangles_.size());
    for (std::size_t i = 1; i < sides.size(); ++i) {
        Side larger = sides[i - 1];
        Side smaller = sides[i];
        if (larger.low != smaller.low || larger.high != smaller.high) continue;
        if (triangles_[larger.triangle].area < triangles_[smaller.triangle].area) std::swap(larger, smaller);
        Triangle& a = triangles_[larger.triangle];
        Triangle& b = triangles_[smaller.triangle];
        if (b.area == 0) continue;
        const double height = dot(a.outward(), b.corners[(smaller.index + 2) % 3] - a.corners[0]);
        if (std::abs(height) <= flat && dot(a.outward(), b.outward()) > tolerance::kAlikeNormals) {
            flats.join(larger.triangle, smaller.triangle);
        } else if (height > 0 || !patches_[a.patch].closed) {
            a.reflex[larger.index] = smaller.triangle;
            b.reflex[smaller.index] = larger.triangle;
        }
    }
    std::vector<std::uint32_t> largest_in(triangles_.size());
    std::iota(largest_in.begin(), largest_in.end(), 0);
    for (std::uint32_t t = 0; t < triangles_.size(); ++t) {
        std::uint32_t& largest = largest_in[flats.leader(t)];
        if (triangles_[t].area > triangles_[largest].area) largest = t;
    }
    for (std::size_t t = 0; t < triangles_.size(); ++t) triangles_[t].flat = largest_in[flats.leader(t)];
}

void Solid::find_axes() {
    std::vector<double> areas(triangles_.size());
    for (const Triangle& triangle : triangles_) areas[triangle.flat] += triangle.area;
    const auto most = [&](const auto& score) {
        std::size_t best = 0;
        for (std::size_t t = 1; t < areas.size(); ++t) best = score(t) > score(best) ? t : best;
        return triangles_[best].plane.normal;
    };
    const Vec3 first = normalized(most([&](std::size_t t) { return areas[t]; }));
    const auto across = [&](std::size_t t) {
        return areas[t] * length_squared(cross(first, triangles_[t].plane.normal));
    };
    const Vec3 third = cross(first, most(across));
    axes_[0] = first;
    axes_[2] = length_squared(third) > tolerance::kThinTriangle ? normalized(third) : perpendicular_to(first);
    axes_[1] = cross(axes_[2], first);
}

bool Solid::contains(Vec3 point, ShellChoice shell) const {
    if (!collide::contains(bounds(), point)) return false;
    int winding = 0;
    std::vector<std::uint32_t> odd;  // patches that go by parity
    const auto on_ray = [&](const Bounds3& box) {
        return box.max.x >= point.x && box.min.y <= point.y && box.max.y >= point.y && box.min.z <= point.z &&
               box.max.z >= point.z;
    };
    tree_.find_if(on_ray, [&](std::uint32_t t) {
        const Triangle& triangle = triangles_[t];
        const Patch& patch = patches_[triangle.patch];
        if (!patch.closed || (shell && patch.shell != *shell)) return false;
        const int crossing = ray_crossing(triangle, point);
        if (!patch.by_parity) {
            winding += crossing;
        } else if (crossing != 0 && std::erase(odd, triangle.patch) == 0) {
            odd.push_back(triangle.patch);
        }
        return false;
    });
    return winding != 0 || !odd.empty();
}

Nearest Solid::nearest(Vec3 point) const {
    Nearest found;
    double least = kInfinity;
    tree_.best(
        [&](const Bounds3& box) {
            return distance_squared(box, {point, point});
        },
        least,
        [&](std::uint32_t t) {
            const double squared = triangles_[t].distance_squared_to(point);
            if (squared >= least) return;
            least = squared;
            found.triangle = t;
        });
    found.distance = std::sqrt(least);
    return found;
}

bool Solid::has_surface_within(Vec3 point, double reach) const {
    return tree_.find_if(
        [&](const Bounds3& box) {
            return distance_squared(box, {point, point}) <= reach * reach;
        },
        [&](std::uint32_t t) { return triangles_[t].distance_squared_to(point) <= reach * reach; });
}

}  // namespace collide::convex
