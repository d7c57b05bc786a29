#include "world/reach/leak.hpp"

#include <algorithm>
#include <array>

#include "geometry/orientation.hpp"
#include "geometry/tolerance.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

struct PieceGap {
    Opening opening;
    std::array<std::uint32_t, 2> pieces;
    Vec2 beside;  // the point of its middle line that is nearest to where it was found from
};

class GapFinder {
public:
    struct Closest {
        std::uint32_t piece = 0;
        Gap gap{kInfinity};
    };

    GapFinder(const Blockers& blockers, double slack)
        : blockers_(blockers), slack_(slack), extent_(magnitude(blockers.bounds)) {}

    Closest closest(Vec2 point) {
        Closest best;
        double limit = kInfinity;
        const auto cost = [&](const Bounds2& box) { return distance_squared(box, Bounds2{point, point}); };
        blockers_.tree().best(cost, limit, [&](std::uint32_t piece) {
            difference_.assign(blockers_.pieces[piece]);
            const Gap gap = difference_.gap_at(point, tolerance::rounding(extent_ + magnitude(Bounds2{point, point})));
            if (gap.distance >= best.gap.distance) return;
            best = {piece, gap};
            limit = gap.distance > 0 ? gap.distance * gap.distance : 0;
        });
        return best;
    }

    std::optional<PieceGap> gap_from(Vec2 point, const Closest& near) {
        const std::optional<std::uint32_t> far = near.gap.distance > 0 ? opposite(point, near) : std::nullopt;
        if (!far) return std::nullopt;
        const Piece a = blockers_.pieces[near.piece];
        const Piece b = blockers_.pieces[*far];
        difference_.assign(a, b, {});
        const Gap gap = difference_.gap_at({}, tolerance::rounding(2 * extent_));
        if (gap.distance <= slack_) return std::nullopt;
        const Facing facing(a, b, gap.normal, slack_);
        const auto is_clear = [&](Vec2 at) { return closest(at).gap.distance >= facing.width / 2 - slack_; };
        const Vec2 beside = facing.nearest_to(point);
        if (!is_clear(beside)) return std::nullopt;
        return PieceGap{{is_clear(facing.centre()) ? facing.centre() : beside,
                         facing.normal,
                         facing.width,
                         {blockers_.shapes[near.piece], blockers_.shapes[*far]}},
                        {near.piece, *far},
                        beside};
    }

private:
    // Shrinks a disc that rests on the near piece to pass through whatever is deepest in it, until it is empty.
    std::optional<std::uint32_t> opposite(Vec2 point, const Closest& near) {
        const Vec2 foot = point - near.gap.normal * near.gap.distance;
        double radius = length(blockers_.bounds.size());
        std::optional<std::uint32_t> far;
        for (int round = 0; round < limits::kClosestRounds; ++round) {
            const Vec2 centre = foot + near.gap.normal * radius;
            const Closest other = closest(centre);
            const Vec2 chord = centre - other.gap.normal * other.gap.distance - foot;
            const double rise = dot(chord, near.gap.normal);
            if (other.gap.distance >= radius - slack_ || rise <= 0 || length_squared(chord) >= 2 * rise * radius) break;
            radius = length_squared(chord) / (2 * rise);
            far = other.piece;
        }
        return far;
    }

    const Blockers& blockers_;
    double slack_;
    double extent_;  // without its rounding error, a point in line with a segment would seem to be on it
    MinkowskiDifference difference_;
};

bool passes_through(const Ring& way, const PieceGap& gap) {
    const Vec2 half = gap.opening.across * (gap.opening.width / 2);
    for (std::size_t i = 1; i < way.size(); ++i) {
        if (segments_meet(way[i - 1], way[i], gap.beside - half, gap.beside + half)) return true;
    }
    return false;
}

// In order.
std::vector<PieceGap> gaps_on(const Blockers& blockers, const Ring& way, Vec2 body_size, double slack) {
    GapFinder finder(blockers, slack);
    const double shortest_step = std::max(largest(body_size) / 4, perimeter(way) / limits::kLeakSamples);
    std::vector<PieceGap> gaps;
    for (std::size_t i = 1; i < way.size(); ++i) {
        const double whole = distance(way[i - 1], way[i]);
        for (double done = 0; done < whole;) {
            const Vec2 point = lerp(way[i - 1], way[i], done / whole);
            const GapFinder::Closest near = finder.closest(point);
            done += std::max(shortest_step, near.gap.distance / 2);
            std::optional<PieceGap> gap = finder.gap_from(point, near);
            if (gap && (gaps.empty() || gaps.back().pieces != gap->pieces) && passes_through(way, *gap))
                gaps.push_back(std::move(*gap));
        }
    }
    return gaps;
}

// The open stretch of the side of the bounds at `exit`.
Opening mouth_at(const Blockers& blockers, Vec2 exit, double slack) {
    const Bounds2& bounds = blockers.bounds;
    const Vec2 beyond = highest(bounds.min - exit, exit - bounds.max);
    const int axis = beyond.x > beyond.y ? 0 : 1;
    const int along = 1 - axis;
    std::array<double, 2> ends{bounds.min[along], bounds.max[along]};
    std::array<std::optional<std::uint32_t>, 2> shapes;
    for (std::size_t i = 0; i < blockers.pieces.size(); ++i) {
        const Piece piece = blockers.pieces[i];
        for (const Vec2 vertex : piece.vertices) {
            const std::size_t end = vertex[along] > exit[along] ? 1 : 0;
            if (std::abs(vertex[axis] - exit[axis]) > piece.radius + slack || vertex[along] < ends[0] ||
                vertex[along] > ends[1])
                continue;
            ends[end] = vertex[along];
            shapes[end] = blockers.shapes[i];
        }
    }
    Opening mouth{exit, {}, ends[1] - ends[0]};
    mouth.across[along] = 1;
    mouth.centre[along] = (ends[0] + ends[1]) / 2;
    for (const std::optional<std::uint32_t>& shape : shapes) {
        if (shape) mouth.shapes.push_back(*shape);
    }
    return mouth;
}

// Tells walls from scenery: a wall's pieces follow each other, less than a body apart, for a good part of the level.
class WallFinder {
public:
    WallFinder(const Blockers& blockers, Vec2 body_size)
        : blockers_(blockers), body_size_(body_size), group_of_(blockers.pieces.size()) {}

    bool is_wall(std::uint32_t piece) {
        if (group_of_[piece] == 0) verdicts_.push_back(spreads_far(piece));
        return verdicts_[group_of_[piece] - 1];
    }

private:
    bool spreads_far(std::uint32_t seed) {
        const std::size_t group = verdicts_.size() + 1;
        group_of_[seed] = group;
        Bounds2 spread;
        bool meets_wall = false;
        for (std::vector<std::uint32_t> waiting{seed}; !waiting.empty();) {
            const Bounds2 box = piece_bounds(blockers_.pieces[waiting.back()]);
            waiting.pop_back();
            spread.add(box);
            blockers_.tree().for_each({box.min - body_size_ / 2, box.max + body_size_ / 2}, [&](std::uint32_t other) {
                meets_wall = meets_wall || (group_of_[other] != 0 && group_of_[other] != group);
                if (group_of_[other] != 0) return;
                group_of_[other] = group;
                waiting.push_back(other);
            });
            if (meets_wall || largest(spread.size()) >= tolerance::kWallShare * largest(blockers_.bounds.size()))
                return true;
        }
        return false;
    }

    const Blockers& blockers_;
    Vec2 body_size_;
    std::vector<std::size_t> group_of_;  // by piece, from 1
    std::vector<bool> verdicts_;
};

}  // namespace

Opening find_leak(const Blockers& blockers, const Ring& way, Vec2 body_size, double slack) {
    std::optional<Vec2> exit;
    for (std::size_t i = 1; i < way.size() && !blockers.bounds.empty(); ++i) {
        const Interval inside = times_inside(moved(blockers.bounds, -way[i - 1]), way[i] - way[i - 1], {0, 1});
        if (!inside.empty()) exit = lerp(way[i - 1], way[i], inside.high);
    }
    if (!exit) return {way[0], {1, 0}};
    Opening mouth = mouth_at(blockers, *exit, slack);
    std::vector<PieceGap> gaps = gaps_on(blockers, way, body_size, slack);
    if (gaps.empty()) return mouth;
    if (mouth.shapes.size() == 2 && mouth.width <= tolerance::kHoleShare * dot(blockers.bounds.size(), mouth.across)) {
        const Opening& last = gaps.back().opening;
        return last.width <= mouth.width + slack && distance(last.centre, mouth.centre) <= mouth.width ? last : mouth;
    }
    WallFinder walls(blockers, body_size);
    const auto scenery = std::stable_partition(gaps.begin(), gaps.end(), [&](const PieceGap& gap) {
        return walls.is_wall(gap.pieces[0]) && walls.is_wall(gap.pieces[1]);
    });
    if (scenery == gaps.begin() && mouth.shapes.size() == 2) return mouth;
    if (scenery != gaps.begin()) gaps.erase(scenery, gaps.end());
    double narrowest = kInfinity;
    for (const PieceGap& gap : gaps) narrowest = std::min(narrowest, gap.opening.width);
    while (gaps.back().opening.width > tolerance::kLeakRatio * narrowest + slack) gaps.pop_back();
    return gaps.back().opening;
}

std::optional<Opening> narrowest_gap(const Blockers& blockers, const Ring& way, Vec2 body_size, double slack) {
    WallFinder walls(blockers, body_size);
    std::optional<Opening> narrowest;
    for (const PieceGap& gap : gaps_on(blockers, way, body_size, slack)) {
        const bool is_narrowest = !narrowest || gap.opening.width <= narrowest->width + slack;
        if (is_narrowest && walls.is_wall(gap.pieces[0]) && walls.is_wall(gap.pieces[1])) narrowest = gap.opening;
    }
    return narrowest;
}

std::optional<Opening> gap_around(const Blockers& blockers, Vec2 point, double slack) {
    if (blockers.pieces.empty()) return std::nullopt;
    GapFinder finder(blockers, slack);
    const std::optional<PieceGap> gap = finder.gap_from(point, finder.closest(point));
    return gap ? std::optional(gap->opening) : std::nullopt;
}

}  // namespace collide
