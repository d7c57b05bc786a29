// The Minkowski difference of two convex pieces: every translation of the second that makes it meet the first. It is
// convex too, so each question about the pair becomes one about a point and this shape, in time linear in their
// vertices.
//
// Its sides are both pieces' edges merged by angle. A point adds none and a segment two, so the core may itself be a
// point or a segment.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "geometry/pieces.hpp"

namespace collide {

// A signed distance, negative inside, and the direction in which it grows.
struct Gap {
    double distance = 0;
    Vec2 normal;
};

// A turn of at most a quarter circle, to the left, between two unit directions.
struct Arc {
    Vec2 centre;
    double radius = 0;
    Vec2 from;
    Vec2 to;
};

// Narrows `times` to where `start + rate * t` is at most zero.
inline void keep_below_zero(Interval& times, double start, double rate) {
    if (rate > 0) {
        times.high = std::min(times.high, -start / rate);
    } else if (rate < 0) {
        times.low = std::max(times.low, -start / rate);
    } else if (start > 0) {
        times = kEmptyInterval;
    }
}

// Vertices. A piece with more is worth thinning out.
inline constexpr std::size_t kLongPiece = 256;

class MinkowskiDifference {
public:
    struct Side {
        Vec2 from;    // it ends where the next begins
        Vec2 normal;  // outward; zero if the core is a point
        Vec2 on_a;    // the first piece's vertex that `from` comes from
    };

    MinkowskiDifference() = default;
    explicit MinkowskiDifference(const Piece& piece) { assign(piece); }

    // `b` stands at `offset` before it is translated.
    void assign(const Piece& a, const Piece& b, Vec2 offset);
    void assign(const Piece& piece);

    // If a piece is long, only a convex part of the difference, made in about logarithmic time, for which gap_at and
    // core_points say the same of `at` as for the whole. Otherwise the whole.
    void assign_near(const Piece& a, const Piece& b, Vec2 offset, Vec2 at, double noise) {
        if (std::max(a.size(), b.size()) <= kLongPiece || !assign_thinned(a, b, offset, at, noise))
            assign(a, b, offset);
    }

    // If `a` is long, likewise a convex part that is the same as the whole within `margin` of the path from zero to
    // `along`.
    void assign_along(const Piece& a, const Piece& b, Vec2 offset, Vec2 along, double margin);

    const std::vector<Side>& sides() const { return sides_; }
    double radius() const { return radius_; }

    // Directions that are within `noise` of the best tie.
    Gap gap_at(Vec2 at, double noise) const;

    // Whether `at` is more than `depth` inside.
    bool holds(Vec2 at, double depth) const;

    // With `b` translated by `at`: the nearest point of each piece's core, or one point in both if they meet.
    std::array<Vec2, 2> core_points(Vec2 at) const;

    // The values of t for which `from + along * t` is on or in it.
    Interval times_inside(Vec2 from, Vec2 along) const { return times_within(radius_, from, along); }

    // The last of them, for a `from` that is inside.
    double exit_time(Vec2 from, Vec2 along) const;

    // If the path from zero to `along` gets more than `depth` inside, or crosses it: the share of the way at which it
    // enters.
    std::optional<double> entry_time(Vec2 along, double depth) const;

    // How far it reaches to the right (negative) and left of the line through zero along the unit `direction`.
    Interval spread_across(Vec2 direction) const;

    // Following `arc` from `start`, which is inside, to the left or the right: the direction at which it first comes
    // out. False if it does not.
    bool arc_exit(const Arc& arc, Vec2 start, bool leftward, double noise, Vec2& exit) const;

private:
    bool assign_thinned(const Piece& a, const Piece& b, Vec2 offset, Vec2 at, double noise);
    Vec2 end_of(std::size_t side) const { return sides_[next_index(side, sides_.size())].from; }
    Interval times_within(double radius, Vec2 from, Vec2 along) const;
    double widest_separation(Vec2 at) const;
    std::size_t nearest_side(Vec2 at) const;

    std::vector<Side> sides_;
    double radius_ = 0;
    Bounds2 core_bounds_;
};

}  // namespace collide
