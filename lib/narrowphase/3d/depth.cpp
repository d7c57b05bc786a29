#include "narrowphase/3d/depth.hpp"

#include <algorithm>
#include <array>

#include "geometry/tolerance.hpp"
#include "narrowphase/3d/cell.hpp"

namespace collide::in_3d {
namespace {

// How many overlapping pairs of pieces an overlap test compares, to pick a difference that covers much.
constexpr std::size_t kDifferenceChoices = 32;

// In the order that ties prefer.
constexpr std::array<Vec3, 6> kAxisDirections{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}, {-1, 0, 0}}};

Vec3 parting_bounds(const CompositePair& pair) {
    const Bounds3 overlap = moved(difference(pair.a.bounds(), pair.b.bounds()), -pair.offset);
    Vec3 best = Vec3::all(kInfinity);
    for (const Vec3 axis : kAxisDirections) {
        const double reach = std::max(dot(axis, overlap.min), dot(axis, overlap.max));
        if (reach < length(best)) best = axis * reach;
    }
    return best;
}

// A point or a sphere whose centre is in a shell must go at least to the nearest surface, and its radius further.
std::optional<Vec3> separation_from_shell(const CompositePair& pair, double noise) {
    for (const double sign : {1.0, -1.0}) {
        const Composite& shell = sign > 0 ? pair.a : pair.b;
        const std::vector<Polytope>& pieces = (sign > 0 ? pair.b : pair.a).pieces();
        if (pieces.size() != 1 || pieces[0].vertices.size() != 1) continue;
        const Vec3 centre = pieces[0].centre + pair.offset * sign;
        if (!shell.encloses(centre)) continue;
        const Vec3 out = shell.nearest_on_shells(centre, noise, sign) - centre;
        if (length(out) * tolerance::kParallel > noise) return (out + normalized(out) * pieces[0].radius) * sign;
    }
    return std::nullopt;
}

}  // namespace

Separation DepthSearch::shortest(const CompositePair& pair, const Overlap& overlap, const PairLimits& limits,
                                 std::size_t most_steps) {
    overlap_test_.steps() = 0;
    Task task{pair, limits, most_steps};
    const Gap& deepest = overlap.pieces.gap;
    Vec3 at_least = overlap.kind == Overlap::Kind::pieces ? deepest.normal * -deepest.distance : Vec3{};
    if (const std::optional<Vec3> out = separation_from_shell(pair, limits.noise);
        out && length(*out) > length(at_least)) {
        at_least = *out;
    }
    if (at_least != Vec3{} && is_free(task, at_least)) return {at_least};

    cell_store_.clear();
    cells_of_a_.clear();
    cells_of_b_.clear();
    Vec3 best = parting_bounds(pair);
    const auto blocked = [&](Vec3 translation, MinkowskiDifference& difference) {
        return is_blocked(task, translation, difference);
    };
    const std::optional<FreePoint> found = search_.run({blocked, length(best) + 4 * limits.slack, limits.slack,
                                                        limits.noise, overlap_test_.steps(), most_steps, true});
    double searched = search_.proven();
    if (found) {
        const bool is_padded = distance(found->padded, found->unpadded) > limits.noise;
        best = is_padded && !is_free(task, found->unpadded) ? found->padded : found->unpadded;
        // Padding grows with the tolerance, so it proves nothing about the depth.
        searched = std::min(searched, length(found->unpadded));
    }
    const double proven = std::max(searched, length(at_least)) + 2 * limits.noise;
    if (length(best) <= proven) return {best};

    task.most_steps = overlap_test_.steps() + most_steps;
    if (!found) best = try_directions(task, at_least, proven, best);
    task.most_steps = overlap_test_.steps() + most_steps;
    best = shortened(task, best);
    return {best, length(best) <= proven};
}

bool DepthSearch::is_blocked(const Task& task, Vec3 translation, MinkowskiDifference& difference) {
    if (!overlap_test_.overlaps(task.pair.moved_by(translation), task.limits, kDifferenceChoices)) return false;
    const std::optional<Obstruction> found = obstruction(task, translation, true);
    if (!found || found->a.edges.size() * found->b.edges.size() > task.most_steps) return true;
    const PiecePair pieces{found->a, found->b, task.pair.offset};
    const auto describe = [&](Rounding rounding) {
        describe_difference(pieces, found->gap.normal, rounding, tester_, difference, overlap_test_.steps());
        return difference.depth_of(translation);
    };
    const bool is_round = found->a.radius > 0 || found->b.radius > 0;
    difference.oversized = is_round && (!found->gap.on_facet || describe(Rounding::within) < -task.limits.noise);
    const double depth =
        is_round && !difference.oversized ? difference.depth_of(translation) : describe(Rounding::around);
    if (depth <= task.limits.slack + 2 * task.limits.noise) difference.padding = 3 * task.limits.slack;
    return true;
}

// The deepest pair among the pieces and cells at the overlap that was last found.
std::optional<DepthSearch::Obstruction> DepthSearch::obstruction(const Task& task, Vec3 translation, bool wants_cells) {
    const Vec3 offset = task.pair.offset + translation;
    const Vec3 point = overlap_test_.overlap().point;
    const std::vector<Polytope> of_a = parts_at(task, true, point, wants_cells);
    const std::vector<Polytope> of_b = parts_at(task, false, point - offset, wants_cells);
    std::optional<Obstruction> best;
    for (const Polytope& a : of_a) {
        for (const Polytope& b : of_b) {
            const Gap gap = tester_.gap({a, b, offset}, task.limits);
            overlap_test_.steps() += 6 + (a.edges.size() + b.edges.size()) / 2;
            if (gap.distance > task.limits.slack || (!gap.on_facet && a.radius + b.radius == 0)) continue;
            if (!best || gap.distance < best->gap.distance - task.limits.noise) best = {a, b, gap};
        }
    }
    return best;
}

// Cells come first, to win ties: they cover more than the triangles in front of them.
std::vector<Polytope> DepthSearch::parts_at(const Task& task, bool of_a, Vec3 point, bool wants_cells) {
    using Kind = Overlap::Kind;
    const Overlap& overlap = overlap_test_.overlap();
    const Composite& body = of_a ? task.pair.a : task.pair.b;
    std::vector<Polytope> parts;
    if (overlap.kind == (of_a ? Kind::inside_a : Kind::inside_b)) {
        add_cell(task, of_a, point, parts);
        return parts;
    }
    std::vector<std::uint32_t> pieces{of_a ? overlap.pieces.a : overlap.pieces.b};
    if (overlap.kind == Kind::hidden) pieces_near(body, point, 2 * task.limits.slack, task.limits.noise, pieces);
    for (const std::uint32_t piece : pieces) {
        if (wants_cells || overlap.kind == Kind::hidden) add_cell_behind(task, of_a, piece, point, parts);
    }
    for (const std::uint32_t piece : pieces) parts.push_back(body.pieces()[piece]);
    return parts;
}

void DepthSearch::add_cell_behind(const Task& task, bool of_a, std::uint32_t piece, Vec3 near,
                                  std::vector<Polytope>& parts) {
    const Composite& body = of_a ? task.pair.a : task.pair.b;
    const Polytope& triangle = body.pieces()[piece];
    if (triangle.faces.empty() || !body.in_shell(piece)) return;
    const Vec3 on = lerp(closest_on_core(triangle, near, task.limits.noise), triangle.centre, tolerance::kSeedInset);
    const double depth = distance(triangle.vertices[0], triangle.centre) * tolerance::kSeedInset / 10;
    for (const Plane& face : triangle.faces) {
        overlap_test_.steps() += 64;
        if (body.encloses(on - face.normal * depth)) return add_cell(task, of_a, on - face.normal * depth, parts);
    }
}

void DepthSearch::add_cell(const Task& task, bool of_a, Vec3 seed, std::vector<Polytope>& parts) {
    std::vector<Polytope>& cells = of_a ? cells_of_a_ : cells_of_b_;
    const std::size_t before = parts.size();
    for (const Polytope& cell : cells) {
        const auto is_behind = [&](const Plane& wall) { return wall.height_of(seed) < -2 * task.limits.slack; };
        if (!std::all_of(cell.faces.begin(), cell.faces.end(), is_behind)) continue;
        parts.push_back(cell);
        if (parts.size() > before + 2) break;
    }
    overlap_test_.steps() += cells.size();
    if (parts.size() > before) return;
    const Composite& body = of_a ? task.pair.a : task.pair.b;
    if (const std::optional<Polytope> cell =
            cell_around(body, seed, task.limits.noise, cell_store_, overlap_test_.steps())) {
        cells.push_back(*cell);
        parts.push_back(*cell);
    }
}

// Goes out along a few likely lines in growing strides, then halves the last stride.
Vec3 DepthSearch::try_directions(const Task& task, Vec3 hint, double at_least, Vec3 best) {
    constexpr double kStride = 1.5;
    constexpr double kShortestShare = 1.0 / 64;
    constexpr int kHalvings = 6;
    const Vec3 between = task.pair.b.bounds().centre() + task.pair.offset - task.pair.a.bounds().centre();
    std::vector<Vec3> directions{normalized(hint), -normalized(hint), normalized(between)};
    directions.insert(directions.end(), kAxisDirections.begin(), kAxisDirections.end());
    for (const Vec3 direction : directions) {
        Interval edge{0, std::min(std::max(at_least * kStride, length(best) * kShortestShare), length(best))};
        while (edge.low < edge.high && has_steps(task) && !is_free(task, direction * edge.high)) {
            edge = {edge.high, std::min(edge.high * kStride, length(best))};
        }
        if (edge.low >= edge.high || !has_steps(task)) continue;
        for (int i = 0; i < kHalvings; ++i) {
            const double middle = (edge.low + edge.high) / 2;
            (is_free(task, direction * middle) ? edge.high : edge.low) = middle;
        }
        best = direction * edge.high;
    }
    return best;
}

// Whatever is in the way is replaced by its tangent plane as seen from the free translation, until the nearest point
// beyond all those planes is free too; that is then the next to start from.
Vec3 DepthSearch::shortened(const Task& task, Vec3 translation) {
    const PairLimits anywhere({.margin = kInfinity}, task.limits.noise);
    std::vector<Obstruction> known;
    std::vector<Plane> tangents;
    const auto add_tangent = [&](const Obstruction& parts) {
        const Gap gap = tester_.gap({parts.a, parts.b, task.pair.offset + translation}, anywhere);
        tangents.push_back({gap.normal, dot(gap.normal, translation) - gap.distance});
        overlap_test_.steps() += 16 + parts.a.edges.size() + parts.b.edges.size();
    };
    while (has_steps(task)) {
        const std::optional<Vec3> next = nearest_above(tangents, task.limits.slack, task.limits.noise);
        overlap_test_.steps() += tangents.size();
        if (!next || length(*next) >= length(translation) - task.limits.noise) break;
        if (overlap_test_.overlaps(task.pair.moved_by(*next), task.limits, kDifferenceChoices)) {
            const std::optional<Obstruction> found = obstruction(task, *next, false);
            if (!found) break;
            add_tangent(known.emplace_back(*found));
            if (tangents.back().height_of(*next) >= -task.limits.slack) break;
            continue;
        }
        translation = *next;
        tangents.clear();
        for (const Obstruction& parts : known) add_tangent(parts);
    }
    return translation;
}

}  // namespace collide::in_3d
