// Where two large bodies might come apart, for those that overlap in hundreds of places, as tile layers do. Nearly
// every translation is then plainly blocked, and bit sets can tell so far sooner than slide paths.
//
// Each body gets a grid of its own, with cells of one size, and a bit for each cell that lies inside a piece. A
// translation that brings two such cells within half a cell of each other is blocked. Those by whole cells are tried
// ring by ring, nearest first; the square round each that brings no two together is an opening. It may still be
// blocked, but no translation outside the openings is free. Curves and slivers hold no cell, and only leave more open.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "narrowphase/2d/depth/cell_bits.hpp"
#include "narrowphase/2d/seams.hpp"

namespace collide {

class Openings {
public:
    // None is found yet. Nothing if either body holds no cell.
    static std::optional<Openings> between(const CompositePair& pair, const PairLimits& limits);

    // Looks farther until it has several times as many, or has reached `farthest`, or has taken `most_steps` in all.
    void widen(double farthest, std::size_t most_steps);

    // Every opening within this distance of zero has been found.
    double radius() const { return radius_; }
    std::size_t steps() const { return steps_; }

    bool meets(const Bounds2& translations) const {
        return tree_.find(translations, [](std::uint32_t) { return true; });
    }

private:
    // The columns of one row of shifts that have been tried.
    struct Tried {
        std::int64_t begin = 0;
        std::int64_t end = 0;
    };

    Openings(CellBits a, CellBits b, Vec2 cell, Vec2 no_shift, double noise);

    void try_within(double radius);
    void try_shifts(std::int64_t row, std::int64_t begin, std::int64_t end);
    bool mark_if_blocked(std::int64_t column, std::int64_t row);

    CellBits a_;
    CellBits b_;
    // A shift by (column, row) lays b's last cell on that cell of a.
    CellBits blocked_;
    Vec2 cell_;
    Vec2 no_shift_;  // the translation for the shift (0, 0)
    double noise_;
    std::vector<Tried> tried_;  // by row, from -1
    std::vector<Bounds2> found_;
    BoundsTree<2> tree_;
    double radius_ = 0;
    std::size_t steps_ = 0;
};

}  // namespace collide
