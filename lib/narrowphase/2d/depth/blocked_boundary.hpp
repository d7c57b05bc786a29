// The boundary of a growing union of convex polygons around the origin, kept to find the nearest point outside it.
//
// It is a short list of stretches of the polygons' sides. Each new polygon is cut out of the stretches, and the earlier
// polygons out of its own sides. Only what is more than `slack` inside is cut, so an exact or tight fit stays, and so
// do sides that run together. A side that has the origin outside it is left out, since the nearest point always lies on
// one that does not.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "narrowphase/2d/minkowski_difference.hpp"
#include "narrowphase/contact.hpp"

namespace collide {

struct Separation {
    Vec2 translation;
    Vec2 normal;  // of the boundaries that then rest together
    bool exact = true;
};

// Keeps its working memory.
class BlockedBoundary {
public:
    static constexpr std::size_t kMostDifferences = 24;

    struct Stretch {
        Vec2 normal;
        double aside;                         // how far its line is from the origin
        Interval along;                       // from the line's nearest point, toward left_of(normal)
        std::array<std::uint32_t, 2> cut_by;  // the difference at its low end and its high end, or kMostDifferences
    };

    void clear(const PairLimits& limits);
    bool full() const { return difference_count_ == kMostDifferences; }

    // Room for a polygon, which add_difference() then takes in.
    MinkowskiDifference& next_difference() { return differences_[difference_count_]; }
    void add_difference();

    // On the polygons' true sides. Nothing only if rounding has eaten the whole boundary.
    std::optional<Separation> nearest() const;

    // Whether no other point is as near as `separation`, or could be within the tolerance.
    bool is_alone(const Separation& separation) const;

private:
    void cut_out(std::uint32_t difference, std::vector<Stretch>& stretches);
    Vec2 nearest_on(const Stretch& stretch) const;

    double noise_ = 0;
    double slack_ = 0;
    std::array<MinkowskiDifference, kMostDifferences> differences_;
    std::uint32_t difference_count_ = 0;
    std::vector<Stretch> stretches_;
    std::vector<Stretch> fresh_;
    std::vector<Stretch> kept_;
    std::vector<Interval> buried_;
};

// For each stretch, the part of its whole line that is more than `depth` inside the polygon; both ends are
// infinite if there is none. Every vector width gives the same bits.
void find_buried(std::span<const BlockedBoundary::Stretch> stretches, std::span<const MinkowskiDifference::Side> sides,
                 double depth, Interval* buried);

}  // namespace collide
