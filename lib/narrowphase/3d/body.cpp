#include "narrowphase/3d/body.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "geometry/orientation.hpp"
#include "geometry/ring.hpp"
#include "narrowphase/contact.hpp"

namespace collide::in_3d {
namespace {

// Lines up with nothing that people model, so that rays along it do not run into edges.
constexpr Vec3 kSlant{1, 0.3819660112501051, 0.1388635161763469};

// Every vertex has one image whichever triangle asks, so the images of a shell leave no cracks.
Vec2 seen_along_slant(Vec3 point) {
    return {point.y - point.x * kSlant.y, point.z - point.x * kSlant.z};
}

// +1 or -1, by the way that it faces, if the ray from `point` along kSlant passes through the triangle; otherwise 0.
int slant_crossing(const Polytope& triangle, Vec3 point) {
    if (triangle.faces.empty()) return 0;
    const std::span<const Vec3> corners = triangle.vertices;
    const std::array<Vec2, 3> image{seen_along_slant(corners[0]), seen_along_slant(corners[1]),
                                    seen_along_slant(corners[2])};
    if (!encloses(image, seen_along_slant(point))) return 0;
    const int facing = orientation(image[0], image[1], image[2]);
    return triangle.faces[0].height_of(point) * facing < 0 ? facing : 0;
}

Bounds3 local_bounds(const Body& body) {
    return body.composite != nullptr ? body.composite->bounds() : polytope_bounds(body.piece);
}

}  // namespace

Composite::Composite(Cut3 cut)
    : cut_(std::move(cut)), tree_(cut_.pieces.size(), [&](std::size_t i) { return polytope_bounds(cut_.pieces[i]); }) {}

const Shell* Composite::shell_of(std::uint32_t piece) const {
    const auto found = std::partition_point(cut_.shells.begin(), cut_.shells.end(),
                                            [&](const Shell& shell) { return shell.end <= piece; });
    return found != cut_.shells.end() && found->begin <= piece ? &*found : nullptr;
}

bool Composite::encloses(Vec3 point) const {
    if (!has_shells() || !contains(bounds(), point)) return false;
    const double noise = tolerance::rounding(magnitude(bounds()));
    const auto on_ray = [&](const Bounds3& box) {
        return !times_inside(grown(moved(box, -point), noise), kSlant, {0, kInfinity}).empty();
    };
    std::map<const Shell*, int> windings;
    tree_.find_if(on_ray, [&](std::uint32_t piece) {
        const Shell* shell = shell_of(piece);
        if (const int sign = shell != nullptr ? slant_crossing(pieces()[piece], point) : 0) windings[shell] += sign;
        return false;
    });
    return std::any_of(windings.begin(), windings.end(), [](const std::pair<const Shell* const, int>& entry) {
        return (entry.first->by_parity ? entry.second % 2 : entry.second) != 0;
    });
}

Vec3 Composite::nearest_on_shells(Vec3 point, double noise, double tie_sign) const {
    Vec3 nearest = Vec3::all(kInfinity);
    double limit = kInfinity;
    const auto cost = [&](const Bounds3& box) { return std::sqrt(distance_squared(box, {point, point})); };
    tree_.best(cost, limit, [&](std::uint32_t piece) {
        if (!in_shell(piece)) return;
        const Vec3 candidate = closest_on_core(pieces()[piece], point, noise);
        const double away = distance(candidate, point);
        if (away > limit) return;
        if (away < limit - 2 * noise || preferred(candidate * tie_sign, nearest * tie_sign, noise)) {
            nearest = candidate;
        }
        limit = std::min(limit, away + noise);
    });
    return nearest;
}

Body placed_at(Body model, Vec3 origin) {
    const Bounds3 bounds = local_bounds(model);
    model.origin = origin;
    model.noise = (bounds.empty() ? 0 : tolerance::rounding(magnitude(bounds))) +
                  tolerance::kPositionRounding * magnitude(origin);
    return model;
}

Bounds3 world_bounds(const Body& body) {
    return grown(moved(local_bounds(body), body.origin), body.noise);
}

}  // namespace collide::in_3d
