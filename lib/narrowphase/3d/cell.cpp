#include "narrowphase/3d/cell.hpp"

#include <algorithm>

#include "decompose/3d/hull.hpp"
#include "geometry/clipping.hpp"
#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"

namespace collide::in_3d {
namespace {

// Past this many, walls face the seed, which closes a cell sooner.
constexpr std::size_t kRoomyWalls = 24;

// Keeps the part of a convex ring that is at least `depth` behind the wall.
void clip_ring(std::vector<Vec3>& ring, const Plane& wall, double depth, std::vector<Vec3>& scratch) {
    clip_convex(
        ring, [&](Vec3 point) { return -(wall.height_of(point) + depth); }, scratch);
}

class CellBuilder {
public:
    CellBuilder(const Composite& body, Vec3 seed, double noise, std::size_t& steps)
        : body_(body), seed_(seed), noise_(noise), steps_(steps) {
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 normal;
            normal[axis] = 1;
            walls_.push_back({normal, body.bounds().max[axis]});
            walls_.push_back({-normal, -body.bounds().min[axis]});
        }
    }

    bool close() {
        while (const std::optional<Plane> wall = next_wall()) {
            if (walls_.size() == limits::kCellWalls) return false;
            walls_.push_back(*wall);
        }
        return true;
    }

    std::vector<Vec3> corners() {
        const double reach = 2 * length(body_.bounds().size());
        std::vector<Vec3> found;
        for (const Plane& wall : walls_) {
            const Vec3 foot = seed_ - wall.normal * wall.height_of(seed_);
            const Vec3 u = perpendicular_to(wall.normal) * reach;
            const Vec3 v = cross(wall.normal, u);
            ring_ = {foot + u, foot + v, foot - u, foot - v};
            for (const Plane& other : walls_) {
                if (distance(other.normal, wall.normal) > tolerance::kParallel) {
                    clip_ring(ring_, other, 0, scratch_);
                } else if (other.height_of(foot) > noise_) {
                    ring_.clear();
                }
            }
            for (const Vec3 corner : ring_) {
                const auto is_same = [&](Vec3 known) { return magnitude(known - corner) <= noise_; };
                if (std::none_of(found.begin(), found.end(), is_same)) found.push_back(corner);
            }
        }
        steps_ += 4 * walls_.size() * walls_.size();
        return found;
    }

private:
    double distance_if_inside(const Bounds3& box) {
        steps_ += 1 + walls_.size() / 8;
        const Vec3 half = box.size() * 0.5;
        for (const Plane& wall : walls_) {
            if (wall.height_of(box.centre()) - dot(half, highest(wall.normal, -wall.normal)) > -noise_)
                return kInfinity;
        }
        return std::sqrt(distance_squared(box, {seed_, seed_}));
    }

    bool reaches_in(const Polytope& triangle) {
        ring_.assign(triangle.vertices.begin(), triangle.vertices.end());
        for (const Plane& wall : walls_) clip_ring(ring_, wall, 4 * noise_, scratch_);
        steps_ += walls_.size();
        return !ring_.empty();
    }

    std::optional<Plane> next_wall() {
        std::optional<Plane> wall;
        double limit = 2 * length(body_.bounds().size());
        const auto cost = [&](const Bounds3& box) { return distance_if_inside(box); };
        body_.tree().best(cost, limit, [&](std::uint32_t piece) {
            const Polytope& triangle = body_.pieces()[piece];
            if (triangle.faces.empty() || !body_.in_shell(piece) || !reaches_in(triangle)) return;
            const Vec3 toward = closest_on_core(triangle, seed_, noise_) - seed_;
            if (length(toward) >= limit) return;
            limit = length(toward);
            const Plane& own = triangle.faces[triangle.faces[0].height_of(seed_) < 0 ? 0 : 1];
            const double clearance = walls_.size() < kRoomyWalls ? tolerance::kWallClearance * limit : limit - noise_;
            const Vec3 normal = -own.height_of(seed_) >= clearance ? own.normal : normalized(toward);
            wall = {normal, -reach_along(triangle.vertices, -normal)};
        });
        return wall;
    }

    const Composite& body_;
    Vec3 seed_;
    double noise_;
    std::size_t& steps_;
    std::vector<Plane> walls_;
    std::vector<Vec3> ring_;
    std::vector<Vec3> scratch_;
};

}  // namespace

std::optional<Polytope> cell_around(const Composite& body, Vec3 seed, double noise, PolytopeStore& store,
                                    std::size_t& steps) {
    constexpr std::size_t kStepsForHull = 2000;
    CellBuilder builder(body, seed, noise, steps);
    if (!builder.close()) return std::nullopt;
    const std::vector<Vec3> corners = builder.corners();
    if (corners.size() < 4) return std::nullopt;
    steps += kStepsForHull;
    try {
        const Polytope cell = hull_of(corners, store);
        return cell.has_volume() ? std::optional(cell) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;  // the search goes on without it, and claims less
    }
}

}  // namespace collide::in_3d
