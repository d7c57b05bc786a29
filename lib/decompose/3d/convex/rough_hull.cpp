#include "decompose/3d/convex/rough_hull.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "geometry/bounds.hpp"

namespace collide::convex {
namespace {

// A product of three differences, summed six times, stays below 2^53.
constexpr double kGridSteps = 65'000;

class GridHull {
public:
    GridHull(std::vector<Vec3> points, double slack) : points_(std::move(points)), slack_(slack) {}

    // In steps of the grid.
    std::vector<std::array<Vec3, 3>> triangles() {
        if (!start()) return {};
        for (std::size_t f = 0; f < faces_.size();) {
            if (faces_[f].farthest == kNone) {
                ++f;
            } else {
                f = std::min(f, add_vertex(faces_[f].farthest));
            }
        }
        std::vector<std::array<Vec3, 3>> result;
        result.reserve(faces_.size());
        for (const Face& face : faces_)
            result.push_back({points_[face.corners[0]], points_[face.corners[1]], points_[face.corners[2]]});
        return result;
    }

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;

    struct Face {
        Vec3 normal;
        double offset;
        double least;  // the height from which a point counts as outside
        double most;   // that of the farthest
        std::array<std::uint32_t, 3> corners;
        std::uint32_t first_outside = kNone;
        std::uint32_t farthest = kNone;
    };

    template <class Score>
    std::uint32_t best_point(const Score& score) const {
        std::uint32_t best = 0;
        double most = -1;
        for (std::uint32_t i = 0; i < points_.size(); ++i) {
            const double own = score(points_[i]);
            best = own > most ? i : best;
            most = std::max(most, own);
        }
        return best;
    }

    bool start() {
        const std::uint32_t a = best_point([&](Vec3 p) { return length_squared(p - points_[0]); });
        const Vec3 origin = points_[a];
        std::uint32_t b = best_point([&](Vec3 p) { return length_squared(p - origin); });
        std::uint32_t c = best_point([&](Vec3 p) { return length_squared(cross(p - origin, points_[b] - origin)); });
        const Vec3 normal = cross(points_[b] - origin, points_[c] - origin);
        if (normal == Vec3{}) return false;
        std::uint32_t d = best_point([&](Vec3 p) { return std::abs(dot(p - origin, normal)); });
        if (dot(points_[d] - origin, normal) == 0) {
            const double most = magnitude(normal);
            d = static_cast<std::uint32_t>(points_.size());
            points_.push_back(origin + (std::abs(normal.x) == most   ? Vec3{1, 0, 0}
                                        : std::abs(normal.y) == most ? Vec3{0, 1, 0}
                                                                     : Vec3{0, 0, 1}));
        }
        if (dot(points_[d] - origin, normal) > 0) std::swap(b, c);
        // A thin hull has points far to its sides that are hardly above any face.
        slack_ = std::min(slack_, std::abs(dot(points_[d] - origin, normal)) / length(normal) / 32);
        faces_.reserve(64);
        add_face(a, b, c);
        add_face(b, a, d);
        add_face(c, b, d);
        add_face(a, c, d);
        next_.resize(points_.size());
        for (std::uint32_t i = 0; i < points_.size(); ++i) assign(i, 0);
        return true;
    }

    void add_face(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const Vec3 normal = cross(points_[b] - points_[a], points_[c] - points_[a]);
        faces_.push_back({normal, dot(normal, points_[a]), slack_ * magnitude(normal), 0, {a, b, c}});
    }

    void assign(std::uint32_t point, std::size_t first_face) {
        for (Face& face : std::span(faces_).subspan(first_face)) {
            const double height = dot(face.normal, points_[point]) - face.offset;
            if (height <= face.least) continue;
            next_[point] = std::exchange(face.first_outside, point);
            if (height > face.most) {
                face.most = height;
                face.farthest = point;
            }
            return;
        }
    }

    // Returns the first place at which the list of faces changed.
    std::size_t add_vertex(std::uint32_t apex) {
        horizon_.clear();
        orphans_.clear();
        std::size_t changed = faces_.size();
        for (std::size_t f = faces_.size(); f-- > 0;) {
            const Face& face = faces_[f];
            if (dot(face.normal, points_[apex]) <= face.offset) continue;
            orphans_.push_back(face.first_outside);
            for (std::size_t i = 0; i < 3; ++i) add_to_horizon(face.corners[i], face.corners[(i + 1) % 3]);
            faces_[f] = faces_.back();
            faces_.pop_back();
            changed = f;
        }
        const std::size_t first_new = faces_.size();
        for (const auto& [from, to] : horizon_) add_face(from, to, apex);
        for (std::uint32_t point : orphans_) {
            while (point != kNone) assign(std::exchange(point, next_[point]), first_new);
        }
        return changed;
    }

    void add_to_horizon(std::uint32_t from, std::uint32_t to) {
        const auto twin = std::ranges::find(horizon_, std::pair(to, from));
        if (twin == horizon_.end()) return horizon_.push_back({from, to});
        *twin = horizon_.back();
        horizon_.pop_back();
    }

    std::vector<Vec3> points_;
    double slack_;
    std::vector<Face> faces_;
    std::vector<std::uint32_t> next_;  // of the points outside the same face
    std::vector<std::pair<std::uint32_t, std::uint32_t>> horizon_;
    std::vector<std::uint32_t> orphans_;
};

}  // namespace

RoughHull rough_hull(std::span<const Vec3> points, double slack) {
    const Bounds3 bounds = bounds_of(points);
    const double step = largest(bounds.size()) / kGridSteps;
    if (!(step > 0)) return {};
    std::vector<Vec3> rounded;
    rounded.reserve(points.size() + 1);
    const auto whole = [](double value, double) { return static_cast<double>(static_cast<int>(value)); };
    for (const Vec3 point : points) rounded.push_back(per_axis((point - bounds.min) * (1 / step), Vec3{}, whole));
    RoughHull hull{GridHull(std::move(rounded), std::max(2.0, slack / step)).triangles(), 0, 0, 2 * step};
    for (std::array<Vec3, 3>& corners : hull.triangles) {
        const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        hull.volume += dot(normal, corners[0]) / 6 * step * step * step;
        hull.area += length(normal) / 2 * step * step;
        for (Vec3& corner : corners) corner = bounds.min + corner * step;
    }
    return hull;
}

}  // namespace collide::convex
