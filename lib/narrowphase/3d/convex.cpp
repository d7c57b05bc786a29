#include "narrowphase/3d/convex.hpp"

#include <array>

#include "geometry/tolerance.hpp"

namespace collide::in_3d {

// The axis along which the cores are farthest apart, or overlap least.
class ConvexTester::BestAxis {
public:
    BestAxis(double noise, double enough) : noise_(noise), enough_(enough) {}

    void offer(double separation, Vec3 axis) {
        if (separation < separation_ - noise_) return;
        if (separation > separation_ + noise_ || preferred(axis, normal_, tolerance::kParallel)) normal_ = axis;
        separation_ = std::max(separation_, separation);
    }

    // No direction does better than the best axis while the cores overlap, so any may rule others out.
    void rule_out_below(double separation) { floor_ = separation; }
    double cutoff() const { return std::min(std::max(floor_, separation_), 0.0) - noise_; }

    bool is_enough() const { return separation_ > enough_; }
    double separation() const { return separation_; }
    Vec3 normal() const { return normal_; }

private:
    double noise_;
    double enough_;
    double floor_ = -kInfinity;
    double separation_ = -kInfinity;
    Vec3 normal_;
};

namespace {

double core_separation(const PiecePair& pair, Vec3 axis) {
    return dot(axis, pair.offset) - reach_along(pair.b.vertices, -axis) - reach_along(pair.a.vertices, axis);
}

}  // namespace

// Neighbouring faces tend to have the same deepest vertex, so the last one usually dismisses a face without a scan.
bool ConvexTester::try_faces(const PiecePair& pair, double sign, Side& side, BestAxis& best) {
    const std::span<const Vec3> others = pair.b.vertices;
    if (pair.a.faces.empty()) return false;
    if (side.witnesses.size() < pair.a.faces.size()) side.witnesses.resize(pair.a.faces.size());
    std::uint32_t witness = farthest_along(others, pair.a.centre - pair.b.centre - pair.offset);
    for (std::size_t i = 0; i < pair.a.faces.size(); ++i) {
        const Plane& face = pair.a.faces[i];
        if (face.height_of(others[witness] + pair.offset) >= best.cutoff()) {
            witness = farthest_along(others, -face.normal);
            best.offer(face.height_of(others[witness] + pair.offset), face.normal * sign);
            if (best.is_enough()) return true;
        }
        side.witnesses[i] = witness;
    }
    return false;
}

// Every axis of an edge is a blend of its faces' normals, so a point deep behind both faces is as deep along all.
void ConvexTester::find_ridges(const PiecePair& pair, double cutoff, Side& side) {
    side.ridges.clear();
    for (const PolytopeEdge& edge : pair.a.edges) {
        Vec3 left;
        Vec3 right;
        if (!pair.a.faces.empty()) {
            const Plane& first = pair.a.faces[edge.left];
            const Plane& second = pair.a.faces[edge.right];
            const auto is_deep = [&](std::uint32_t face) {
                const Vec3 point = pair.b.vertices[side.witnesses[face]] + pair.offset;
                return std::max(first.height_of(point), second.height_of(point)) < cutoff;
            };
            if (cutoff > -kInfinity && (is_deep(edge.left) || is_deep(edge.right))) continue;
            left = first.normal;
            right = second.normal;
        }
        const Vec3 start = pair.a.vertices[edge.from];
        const Vec3 along = normalized(pair.a.vertices[edge.to] - start);
        side.ridges.push_back({start, along, cross(left, along), cross(along, right)});
    }
}

// Calls `visit(axis, a, b)`, until it returns true, for the pairs of ridges that are outermost along their own axis.
template <class Visit>
void ConvexTester::each_crossing(const Visit& visit) const {
    for (const Ridge& a : of_a_.ridges) {
        for (const Ridge& b : of_b_.ridges) {
            const Vec3 axis = cross(a.along, b.along);
            const Vec2 left{dot(axis, a.into_left), -dot(axis, b.into_left)};
            const Vec2 right{dot(axis, a.into_right), -dot(axis, b.into_right)};
            const bool forward = largest(highest(left, right)) <= tolerance::kRounding;
            const bool backward = largest(-lowest(left, right)) <= tolerance::kRounding;
            if (!(forward || backward) || magnitude(axis) <= tolerance::kRounding) continue;
            const Vec3 unit = normalized(axis);
            if ((forward && visit(unit, a, b)) || (backward && visit(-unit, a, b))) return;
        }
    }
}

void ConvexTester::try_hull_axes(const PiecePair& pair, BestAxis& best) {
    const PiecePair reversed{pair.b, pair.a, -pair.offset};
    if (try_faces(pair, 1, of_a_, best) || try_faces(reversed, -1, of_b_, best)) return;
    if (pair.a.edges.empty() || pair.b.edges.empty()) return;
    find_ridges(pair, best.cutoff(), of_a_);
    if (of_a_.ridges.empty()) return;
    find_ridges(reversed, best.cutoff(), of_b_);
    each_crossing([&](Vec3 axis, const Ridge& a, const Ridge& b) {
        if (dot(axis, b.start + pair.offset - a.start) >= best.cutoff()) best.offer(core_separation(pair, axis), axis);
        return best.is_enough();
    });
}

void ConvexTester::try_box_axes(const PiecePair& pair, BestAxis& best) {
    const std::array<Vec3, 6> halves{half_axis(pair.a, 0), half_axis(pair.a, 1), half_axis(pair.a, 2),
                                     half_axis(pair.b, 0), half_axis(pair.b, 1), half_axis(pair.b, 2)};
    const Vec3 between = pair.b.centre + pair.offset - pair.a.centre;
    const auto settles = [&](Vec3 axis) {
        double shadows = 0;
        for (const Vec3 half : halves) shadows += std::abs(dot(half, axis));
        best.offer(dot(between, axis) - shadows, axis);
        best.offer(-dot(between, axis) - shadows, -axis);
        return best.is_enough();
    };
    for (std::size_t face = 1; face < 6; face += 2) {
        if (settles(pair.a.faces[face].normal) || settles(pair.b.faces[face].normal)) return;
    }
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t k = 3; k < 6; ++k) {
            const Vec3 axis = cross(halves[i], halves[k]);
            const double parallel = tolerance::rounding(magnitude(halves[i]) * magnitude(halves[k]));
            if (magnitude(axis) > parallel && settles(normalized(axis))) return;
        }
    }
}

Gap ConvexTester::gap(const PiecePair& pair, const PairLimits& limits) {
    const double radii = pair.a.radius + pair.b.radius;
    const Vec3 between = pair.b.centre + pair.offset - pair.a.centre;
    const double apart = length(between);
    const Vec3 toward = apart > limits.noise ? between / apart : Vec3{1, 0, 0};
    if (pair.a.vertices.size() == 1 && pair.b.vertices.size() == 1) {
        return {apart - radii, toward, false, true, {pair.a.centre, between}};
    }
    const double first_guess = core_separation(pair, toward);
    if (first_guess - radii > limits.reach) return {first_guess - radii, toward};

    BestAxis best(limits.noise, limits.reach + radii);
    best.rule_out_below(first_guess);
    if (pair.a.is_box && pair.b.is_box) {
        try_box_axes(pair, best);
    } else {
        try_hull_axes(pair, best);
    }
    const bool has_axis = best.separation() > -kInfinity;
    const bool cores_overlap = has_axis && best.separation() < -limits.noise && first_guess < 0;
    if (best.is_enough() || cores_overlap) return {best.separation() - radii, best.normal(), true};

    const Closest closest = closest_cores(pair, limits.noise);
    const double distance = length(closest.between);
    if (best.separation() >= distance - 2 * limits.noise) {
        return {best.separation() - radii, best.normal(), true, true, closest};
    }
    if (distance > 2 * limits.noise) return {distance - radii, closest.between / distance, false, true, closest};

    // Cores that lie along one line leave a whole circle of separating directions.
    const std::span<const Vec3> line = (pair.a.edges.empty() ? pair.b : pair.a).vertices;
    for (const Vec3 axis : {perpendicular_to(line.back() - line.front()), Vec3{1, 0, 0}}) {
        best.offer(core_separation(pair, axis), axis);
    }
    return {-radii, best.normal(), false, true, closest};
}

bool ConvexTester::contact(const PiecePair& pair, const PairLimits& limits, bool with_points, Contact<3>& contact) {
    const Gap found = gap(pair, limits);
    if (found.distance > limits.reach) return false;
    contact.kind = limits.kind_of(found.distance);
    contact.amount = contact.kind == ContactKind::touch ? 0 : std::abs(found.distance);
    contact.normal = found.normal;
    if (!with_points) return true;
    contact.point_count = contact.kind == ContactKind::near ? 2 : 1;
    if (contact.kind == ContactKind::near) {
        contact.points[0] = found.closest.on_a + found.normal * pair.a.radius;
        contact.points[1] = contact.points[0] + found.normal * found.distance;
    } else {
        contact.points[0] = common_point(pair, found, limits.noise);
    }
    return true;
}

void ConvexTester::add_facet_normals(const PiecePair& pair, std::vector<Vec3>& normals) {
    for (const Plane& face : pair.a.faces) normals.push_back(face.normal);
    for (const Plane& face : pair.b.faces) normals.push_back(-face.normal);
    find_ridges(pair, -kInfinity, of_a_);
    find_ridges({pair.b, pair.a, -pair.offset}, -kInfinity, of_b_);
    each_crossing([&](Vec3 axis, const Ridge&, const Ridge&) {
        normals.push_back(axis);
        return false;
    });
}

Vec3 common_point(const PiecePair& pair, const Gap& gap, double noise) {
    // The deepest vertex of either says most about the contact, if it is inside the other.
    const auto holds = [](const Polytope& piece, Vec3 point) {
        const auto is_behind = [&](const Plane& face) { return face.height_of(point) <= 0; };
        return piece.faces.size() > 2 && std::all_of(piece.faces.begin(), piece.faces.end(), is_behind);
    };
    if (!gap.has_closest) {
        const Vec3 of_b = pair.b.vertices[farthest_along(pair.b.vertices, -gap.normal)] + pair.offset;
        if (holds(pair.a, of_b)) return of_b;
        const Vec3 of_a = pair.a.vertices[farthest_along(pair.a.vertices, gap.normal)];
        if (holds(pair.b, of_a - pair.offset)) return of_a;
    }
    const Closest closest = gap.has_closest ? gap.closest : closest_cores(pair, noise);
    const double apart = length(closest.between);
    if (apart == 0) return closest.on_a;
    const double middle = (std::max(0.0, apart - pair.b.radius) + std::min(apart, pair.a.radius)) / 2;
    return closest.on_a + closest.between * (middle / apart);
}

}  // namespace collide::in_3d
