#include "scene/rim_caps.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "geometry/bounds_tree.hpp"
#include "geometry/ring.hpp"
#include "geometry/tolerance.hpp"
#include "geometry/transform_3d.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

class RimCapper {
public:
    RimCapper(const Loop& rim, std::span<const Vec3> vertices, std::vector<Loop>& out)
        : rim_(rim),
          vertices_(vertices),
          out_(out),
          next_(rim.size()),
          previous_(rim.size()),
          is_side_(rim.size(), true) {
        Bounds3 bounds;
        for (std::size_t i = 0; i < rim.size(); ++i) {
            next_[i] = next_index(i, rim.size());
            previous_[next_[i]] = i;
            bounds.add(at(i));
        }
        size_ = length(bounds.size());
    }

    void run() {
        const std::vector<std::size_t> corners = main_corners();
        const std::size_t n = corners.size();
        std::vector<double> area(n * n);
        std::vector<std::size_t> apex(n * n);
        for (std::size_t span = 2; span < n; ++span) {
            for (std::size_t i = 0, j = span; j < n; ++i, ++j) {
                area[i * n + j] = kInfinity;
                for (std::size_t k = i + 1; k < j; ++k) {
                    const double own = twice_area(corners[i], corners[k], corners[j]);
                    const double sum = area[i * n + k] + area[k * n + j] + (own > no_area() ? own : 8 * no_area());
                    if (sum >= area[i * n + j] - tolerance::rounding(size_) * size_) continue;
                    area[i * n + j] = sum;
                    apex[i * n + j] = k;
                }
            }
        }
        for (std::vector<std::pair<std::size_t, std::size_t>> left{{0, n - 1}}; !left.empty();) {
            const auto [i, j] = left.back();
            left.pop_back();
            if (j - i < 2) continue;
            const std::size_t k = apex[i * n + j];
            add_face(corners[i], corners[k], corners[j]);
            left.insert(left.end(), {{i, k}, {k, j}});
        }
    }

private:
    Vec3 at(std::size_t i) const { return vertices_[rim_[i]]; }
    double no_area() const { return tolerance::kAreaCheck * size_ * size_; }
    double twice_area(std::size_t a, std::size_t b, std::size_t c) const {
        return length(cross(at(b) - at(a), at(c) - at(a)));
    }

    std::vector<std::size_t> main_corners() {
        std::vector<double> weight(rim_.size());
        std::set<std::pair<double, std::size_t>> lightest;
        const auto weigh = [&](std::size_t i) {
            lightest.erase({weight[i], i});
            const bool turns_back = dot(at(i) - at(previous_[i]), at(next_[i]) - at(i)) <= 0;
            weight[i] = twice_area(previous_[i], i, next_[i]);
            if (turns_back && weight[i] <= no_area()) weight[i] = kInfinity;
            lightest.emplace(weight[i], i);
        };
        for (std::size_t i = 0; i < rim_.size(); ++i) weigh(i);
        while (lightest.size() > 3) {
            const auto [least, i] = *lightest.begin();
            const std::size_t before = previous_[i];
            const bool is_in_line = least <= no_area() && is_side_[before] && is_side_[i];
            if (!is_in_line && lightest.size() <= limits::kRimCorners) break;
            if (!is_in_line) add_face(before, i, next_[i]);
            lightest.erase(lightest.begin());
            is_side_[before] = is_in_line;
            next_[before] = next_[i];
            previous_[next_[i]] = before;
            weigh(before);
            weigh(next_[i]);
        }
        std::vector<std::size_t> corners;
        corners.reserve(lightest.size());
        for (const auto& entry : lightest) corners.push_back(entry.second);
        std::sort(corners.begin(), corners.end());
        return corners;
    }

    void add_face(std::size_t a, std::size_t b, std::size_t c) {
        Loop& face = out_.emplace_back();
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            face.push_back(rim_[from]);
            if (next_[from] != to || !is_side_[from]) continue;
            for (std::size_t i = next_index(from, rim_.size()); i != to; i = next_index(i, rim_.size()))
                face.push_back(rim_[i]);
        }
    }

    const Loop& rim_;
    std::span<const Vec3> vertices_;
    std::vector<Loop>& out_;
    std::vector<std::size_t> next_;
    std::vector<std::size_t> previous_;
    std::vector<bool>
        is_side_;  // the edge to the next corner runs along the rim, and not along a face that was cut off
    double size_ = 0;
};

bool is_hole_in(const Loop& inner, const Loop& outer, std::span<const Vec3> vertices) {
    const Vec3 area = loop_area(outer, vertices);
    if (dot(area, loop_area(inner, vertices)) >= 0) return false;
    const Vec3 normal = normalized(area);
    const Vec3 u = perpendicular_to(normal);
    const auto flat = [&](std::uint32_t i) { return Vec2{dot(vertices[i], u), dot(vertices[i], cross(normal, u))}; };
    const auto in_plane = [&](std::uint32_t i) {
        return std::abs(dot(vertices[i] - vertices[outer[0]], normal)) <= tolerance::kFlatRim * std::sqrt(length(area));
    };
    if (!std::ranges::all_of(inner, in_plane) || !std::ranges::all_of(outer, in_plane)) return false;
    Ring ring(outer.size());
    std::ranges::transform(outer, ring.begin(), flat);
    return encloses(ring, lerp(flat(inner[0]), flat(inner[1]), 0.5));
}

// By the shortest way, there and back.
void bridge_rims(Loop& outer, const Loop& inner, std::span<const Vec3> vertices) {
    const std::size_t stride = 1 + inner.size() / limits::kRimCorners;
    std::pair<std::size_t, std::size_t> best;
    double least = kInfinity;
    for (std::size_t i = 0; i < outer.size(); ++i) {
        for (std::size_t k = 0; k < inner.size(); k += stride) {
            const double gap = length_squared(vertices[outer[i]] - vertices[inner[k]]);
            // A corner that has a bridge already is passed twice, and only one of the two would do.
            if (gap >= least || std::ranges::count(outer, outer[i]) > 1) continue;
            least = gap;
            best = {i, k};
        }
    }
    Loop detour{outer[best.first]};
    for (std::size_t k = 0; k <= inner.size(); ++k) detour.push_back(inner[(best.second + k) % inner.size()]);
    outer.insert(outer.begin() + static_cast<std::ptrdiff_t>(best.first), detour.begin(), detour.end());
}

}  // namespace

Vec3 loop_area(std::span<const std::uint32_t> loop, std::span<const Vec3> vertices) {
    Vec3 sum;
    for (std::size_t i = 2; i < loop.size(); ++i)
        sum += cross(vertices[loop[i - 1]] - vertices[loop[0]], vertices[loop[i]] - vertices[loop[0]]);
    return sum * 0.5;
}

std::vector<Loop> rim_caps(std::vector<Loop> rims, std::span<const Vec3> vertices) {
    std::vector<Bounds3> bounds(rims.size());
    for (std::size_t i = 0; i < rims.size(); ++i) {
        for (const std::uint32_t corner : rims[i]) bounds[i].add(vertices[corner]);
    }
    const auto size_of = [&](std::size_t i) { return length(bounds[i].size()); };
    std::vector<std::size_t> order(rims.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return size_of(a) > size_of(b); });
    const BoundsTree<3> tree(rims.size(), [&](std::size_t i) { return bounds[i]; });
    std::vector<Loop> caps;
    for (const std::size_t i : order) {
        if (rims[i].size() < 3) continue;
        Loop rim = std::exchange(rims[i], {});
        const Bounds3 around = grown(bounds[i], tolerance::kFlatRim * size_of(i));
        std::size_t tried = 0;
        tree.find(around, [&](std::uint32_t k) {
            if (rims[k].size() < 3 || !contains(around, bounds[k])) return false;
            if (is_hole_in(rims[k], rim, vertices)) bridge_rims(rim, std::exchange(rims[k], {}), vertices);
            return ++tried == limits::kRimHoles;
        });
        RimCapper(rim, vertices, caps).run();
    }
    return caps;
}

}  // namespace collide
