#include "narrowphase/2d/seams.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "geometry/tolerance.hpp"
#include "narrowphase/2d/curve_crossing.hpp"
#include "polygon/noding.hpp"

namespace collide {
namespace {

CompositePair swapped(const CompositePair& pair) {
    return {pair.b, pair.a, -pair.offset};
}

// A piece that lies to one side of a line and touches it over `stretch`.
struct Flank {
    const PlacedPiece* placed;
    Interval stretch;
    bool on_left;
};

std::optional<Flank> flank_of(const PlacedPiece& placed, Vec2 start, Vec2 direction, double slack) {
    const Piece& piece = placed.piece;
    Interval sideways = kEmptyInterval;
    Interval stretch = kEmptyInterval;
    for (const Vec2 vertex : piece.vertices) {
        const Vec2 relative = vertex + placed.offset - start;
        const double aside = cross(direction, relative);
        sideways = {std::min(sideways.low, aside - piece.radius), std::max(sideways.high, aside + piece.radius)};
        if (std::abs(aside) - piece.radius > slack) continue;
        stretch = {std::min(stretch.low, dot(direction, relative)), std::max(stretch.high, dot(direction, relative))};
    }
    const bool reaches_left = sideways.high > slack;
    if (stretch.empty() || reaches_left == (sideways.low < -slack)) return std::nullopt;
    return Flank{&placed, stretch, reaches_left};
}

// The stretches of the line that curves lie along, joined where they meet.
std::vector<Interval> stretches_along(std::span<const PlacedPiece> pieces, Vec2 start, Vec2 direction, double slack) {
    std::vector<Interval> parts;
    for (const PlacedPiece& placed : pieces) {
        if (placed.piece.has_area()) continue;
        const Vec2 first = placed.piece.vertices.front() + placed.offset - start;
        const Vec2 last = placed.piece.vertices.back() + placed.offset - start;
        if (magnitude(Vec2{cross(direction, first), cross(direction, last)}) > slack) continue;
        parts.push_back({std::min(dot(direction, first), dot(direction, last)),
                         std::max(dot(direction, first), dot(direction, last))});
    }
    std::sort(parts.begin(), parts.end(), [](Interval p, Interval q) { return p.low < q.low; });
    std::vector<Interval> joined;
    for (const Interval part : parts) {
        if (joined.empty() || part.low > joined.back().high + slack) joined.push_back(part);
        joined.back().high = std::max(joined.back().high, part.high);
    }
    return joined;
}

// A curve that comes from one side, runs along the line and leaves to the other. `flanks` are in order along it.
void add_stepped_crossings(const std::vector<Flank>& flanks, const std::vector<Interval>& treads,
                           const PlacedPiece* pieces, double slack, std::vector<Pinch>& pinches) {
    auto flank = flanks.begin();
    for (const Interval tread : treads) {
        const Flank* before = nullptr;
        for (; flank != flanks.end() && flank->stretch.low <= tread.high + slack; ++flank) {
            if (flank->stretch.high < tread.low - slack) continue;
            if (before != nullptr && before->on_left != flank->on_left && before->stretch.high < flank->stretch.low) {
                pinches.push_back(
                    {{flank->stretch.low, before->stretch.high}, static_cast<std::size_t>(flank->placed - pieces)});
            }
            before = &*flank;
        }
    }
}

// A segment of b along a seam of a, or through a joint of a's curve. `touching` is sorted by b's piece.
std::optional<HiddenOverlap> find_pinched_segment(const CompositePair& pair, std::span<const TouchingPieces> touching,
                                                  double slack) {
    std::vector<PlacedPiece> neighbours;
    for (std::size_t i = 0; i < touching.size(); ++i) {
        neighbours.push_back({pair.a.pieces()[touching[i].a], {}, pair.a.seam_width()});
        if (i + 1 < touching.size() && touching[i + 1].b == touching[i].b) continue;
        const Piece segment = pair.b.pieces()[touching[i].b];
        if (neighbours.size() > 1 && segment.size() == 2 && segment.radius <= slack) {
            const Vec2 start = segment.vertices[0] + pair.offset;
            const double whole = distance(segment.vertices[0], segment.vertices[1]);
            const Vec2 along = (segment.vertices[1] - segment.vertices[0]) / whole;
            for (const Pinch& pinch : find_pinches(start, along, neighbours, slack)) {
                const Interval seam = pinch.stretch;
                if (seam.high <= slack || seam.low >= whole - slack) continue;
                const Vec2 aside = left_of(along) * (2 * slack);
                const Vec2 back = along * (seam.low - whole);
                const Vec2 ahead = along * seam.high;
                const double middle = (std::max(seam.low, 0.0) + std::min(seam.high, whole)) / 2;
                return HiddenOverlap{start + along * middle,
                                     {back - aside, ahead - aside, ahead + aside, back + aside}};
            }
        }
        neighbours.clear();
    }
    return std::nullopt;
}

bool is_in_area(const Composite& body, Vec2 point, double allowance) {
    MinkowskiDifference convex;
    return body.tree().find(grown(Bounds2{point, point}, allowance), [&](std::uint32_t i) {
        if (!body.pieces()[i].has_area()) return false;
        convex.assign(body.pieces()[i]);
        return convex.gap_at(point, body.seam_width()).distance <= allowance;
    });
}

// Whether a boundary edge that passes `point` is covered there, `core` being its nearest point before the radius is
// added. Straight edges were trimmed already. A round one is looked at a little to each side, since at a notch
// it is covered on one.
bool is_buried_at(const Composite& body, const BoundaryEdge& edge, Vec2 core, Vec2 point) {
    if (edge.radius == 0 && edge.corner != BoundaryEdge::Corner::whole) return false;
    const Vec2 outward = normalized(point - core);
    if (edge.from != edge.to && distance(outward, edge.normal) <= tolerance::kSideStep) return false;
    const auto covered = [&](double side) {
        const Vec2 direction = normalized(outward + left_of(outward) * (side * tolerance::kSideStep));
        return is_in_area(body, core + direction * (edge.radius + 2 * body.seam_width()), body.seam_width());
    };
    return covered(-1) && covered(1);
}

// How far `point`, which is in `body`, is from its boundary; zero if that is at most `slack`. Buried round edges may
// make the answer smaller than the truth, but never as small as `slack`.
double depth_below_boundary(const Composite& body, Vec2 point, double slack) {
    const Boundary& boundary = body.boundary();
    double depth = kInfinity;
    const auto cost = [&](const Bounds2& bounds) { return std::sqrt(distance_squared(bounds, Bounds2{point, point})); };
    boundary.tree.best(cost, depth, [&](std::uint32_t i) {
        const BoundaryEdge& edge = boundary.edges[i];
        const Vec2 core = closest_on_segment(edge.from, edge.to, point);
        double apart = std::abs(distance(core, point) - edge.radius);
        if (apart <= slack) apart = is_buried_at(body, edge, core, point) ? 2 * slack : 0;
        depth = std::min(depth, apart);
    });
    return depth;
}

// A point of a slim piece of b that is deep inside a, though on or beside a seam.
std::optional<HiddenOverlap> find_buried_vertex(const CompositePair& pair, std::span<const TouchingPieces> touching,
                                                const PairLimits& limits) {
    for (std::size_t i = 0; i < touching.size(); ++i) {
        if (i > 0 && touching[i - 1].b == touching[i].b) continue;
        const Piece piece = pair.b.pieces()[touching[i].b];
        if (piece.radius > limits.slack || signed_area(piece.vertices) > limits.slack * perimeter(piece.vertices))
            continue;
        for (const Vec2 vertex : piece.vertices) {
            const Vec2 point = vertex + pair.offset;
            if (!is_in_area(pair.a, point, pair.a.seam_width())) continue;
            const double depth = depth_below_boundary(pair.a, point, limits.slack - piece.radius);
            if (depth > 0) return HiddenOverlap{point, {{0, 0}}, depth + piece.radius};
        }
    }
    return std::nullopt;
}

// The direction in which a piece leads away from `joint`, which is on it. None if it passes straight through as a
// segment: the other curve is then pinched, or not, in its middle.
std::optional<Vec2> arm_from(Vec2 joint, const Piece& piece, double slack) {
    const RingView ring = piece.vertices;
    if (piece.has_area())
        return std::accumulate(ring.begin(), ring.end(), Vec2{}) / static_cast<double>(ring.size()) - joint;
    for (std::size_t end = 0; end < 2 && ring.size() == 2; ++end) {
        if (distance(ring[end], joint) <= slack) return ring[1 - end] - ring[end];
    }
    return std::nullopt;
}

// A curve of b that crosses a exactly at one of its own joints, where a has a joint or a pinch too.
std::optional<HiddenOverlap> find_crossing_joint(const CompositePair& pair, std::span<const TouchingPieces> touching,
                                                 double slack) {
    struct Arms {
        Vec2 joint;
        Vec2 of_a;
        Vec2 of_b;
    };
    std::vector<Arms> arms;
    MinkowskiDifference convex;
    for (const TouchingPieces& pieces : touching) {
        const Piece a = pair.a.pieces()[pieces.a];
        const RingView b = pair.b.pieces()[pieces.b].vertices;
        for (std::size_t end = 0; end < 2 && b.size() == 2; ++end) {
            const Vec2 joint = b[end] + pair.offset;
            convex.assign(a);
            if (convex.gap_at(joint, pair.a.seam_width()).distance > slack) continue;
            if (const std::optional<Vec2> arm = arm_from(joint, a, slack))
                arms.push_back({joint, *arm, b[1 - end] - b[end]});
        }
    }
    std::stable_sort(arms.begin(), arms.end(), [](const Arms& p, const Arms& q) { return p.joint < q.joint; });
    const auto together = [&](Vec2 p, Vec2 q) { return run_together(p, q, slack); };
    for (std::size_t i = 0; i < arms.size(); ++i) {
        for (std::size_t j = i + 1; j < arms.size() && arms[j].joint == arms[i].joint; ++j) {
            const Arms& p = arms[i];
            const Arms& q = arms[j];
            const bool distinct = !together(p.of_a, p.of_b) && !together(p.of_a, q.of_b) && !together(q.of_a, p.of_b) &&
                                  !together(q.of_a, q.of_b);
            if (distinct && paths_cross({}, p.of_a, q.of_a, p.of_b, q.of_b))
                return HiddenOverlap{p.joint, {{0, 0}}, 2 * slack};
        }
    }
    return std::nullopt;
}

// The tests in which b is the thin one.
std::optional<HiddenOverlap> find_thin_overlap(const CompositePair& pair, std::vector<TouchingPieces>& touching,
                                               const PairLimits& limits) {
    if (pair.a.pieces().size() < 2) return std::nullopt;
    std::sort(touching.begin(), touching.end(),
              [](const TouchingPieces& p, const TouchingPieces& q) { return std::tie(p.b, p.a) < std::tie(q.b, q.a); });
    std::optional<HiddenOverlap> found = find_pinched_segment(pair, touching, limits.slack);
    if (!found) found = find_buried_vertex(pair, touching, limits);
    if (!found && pair.b.pieces().size() > 1) found = find_crossing_joint(pair, touching, limits.slack);
    return found;
}

}  // namespace

std::vector<Pinch> find_pinches(Vec2 start, Vec2 direction, std::span<const PlacedPiece> pieces, double slack) {
    std::vector<Flank> flanks;
    for (const PlacedPiece& placed : pieces) {
        if (const std::optional<Flank> flank = flank_of(placed, start, direction, slack)) flanks.push_back(*flank);
    }
    std::stable_sort(flanks.begin(), flanks.end(),
                     [](const Flank& p, const Flank& q) { return p.stretch.low < q.stretch.low; });

    std::vector<Pinch> pinches;
    MinkowskiDifference between;
    for (std::size_t i = 0; i < flanks.size(); ++i) {
        for (std::size_t j = i + 1; j < flanks.size() && flanks[j].stretch.low <= flanks[i].stretch.high + slack; ++j) {
            if (flanks[i].on_left == flanks[j].on_left) continue;
            const PlacedPiece& p = *flanks[i].placed;
            const PlacedPiece& q = *flanks[j].placed;
            const double seam_width = std::max(p.seam_width, q.seam_width);
            between.assign(p.piece, q.piece, q.offset - p.offset);
            if (between.gap_at({}, seam_width).distance > seam_width) continue;
            const double low = flanks[j].stretch.low;
            pinches.push_back({{low, std::max(low, std::min(flanks[i].stretch.high, flanks[j].stretch.high))},
                               static_cast<std::size_t>(std::min(&p, &q) - pieces.data())});
        }
    }
    if (flanks.size() > 1)
        add_stepped_crossings(flanks, stretches_along(pieces, start, direction, slack), pieces.data(), slack, pinches);
    return pinches;
}

std::optional<HiddenOverlap> find_hidden_overlap(const CompositePair& pair, std::span<const TouchingPieces> touching,
                                                 const PairLimits& limits) {
    // Whatever hides in a seam touches a piece on each side.
    if (touching.size() < 2) return find_curve_crossing(pair, touching, limits.slack);
    const auto is_slim = [&](const Piece& piece) {
        if (piece.radius > limits.slack) return false;
        return signed_area(piece.vertices) <= limits.slack * 4 * largest(bounds_of(piece.vertices).size());
    };
    const auto has_slim_piece = [&](const TouchingPieces& pieces) {
        return is_slim(pair.a.pieces()[pieces.a]) || is_slim(pair.b.pieces()[pieces.b]);
    };
    if (std::none_of(touching.begin(), touching.end(), has_slim_piece)) return std::nullopt;

    std::vector<TouchingPieces> pairs(touching.begin(), touching.end());
    if (std::optional<HiddenOverlap> found = find_thin_overlap(pair, pairs, limits)) return found;
    for (TouchingPieces& pieces : pairs) std::swap(pieces.a, pieces.b);
    std::optional<HiddenOverlap> found = find_thin_overlap(swapped(pair), pairs, limits);
    if (!found) return find_curve_crossing(pair, touching, limits.slack);
    found->point += pair.offset;
    for (Vec2& corner : found->translations) corner = -corner;
    return found;
}

}  // namespace collide
