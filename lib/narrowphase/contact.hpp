// What the narrow phase is asked and what it answers, in either dimension.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "geometry/vec.hpp"

namespace collide {

// From the most contact to the least.
enum class ContactKind : std::uint8_t { overlap, touch, near };

inline constexpr std::string_view kContactKindNames[] = {"overlap", "touch", "near"};

constexpr std::string_view kind_name(ContactKind kind) {
    return kContactKindNames[static_cast<std::size_t>(kind)];
}

template <int D>
struct Contact {
    std::uint32_t a = 0;  // shape indices; a < b
    std::uint32_t b = 0;
    ContactKind kind = ContactKind::overlap;
    bool exact = true;      // false: the translation parts the shapes but may not be the shortest
    bool spurious = false;  // only their fitted stand-ins are in contact
    bool tunnels = false;   // swept: they overlap on the way, but neither at the start nor at the end
    std::uint8_t point_count = 0;
    double amount = 0;  // the depth of an overlap, the distance of a near pair, 0 for a touch
    double time = 0;    // swept: when the overlap begins
    Vec<D> normal;      // from a to b
    std::array<Vec<D>, 2> points;
};

// Where a moving shape is stopped.
template <int D>
struct CastHit {
    std::uint32_t shape = 0;
    double time = 0;      // the last moment before an overlap, from 0 to 1
    bool inside = false;  // they overlap from the start
    Vec<D> point;
    Vec<D> normal;  // out of the shape that was hit
};

struct PairSettings {
    double tolerance = 0;
    double margin = 0;
    bool measure = true;  // false: only the kind, and a near pair's distance, are wanted
};

// The lengths that decide one pair.
struct PairLimits {
    double noise;  // rounding error in their coordinates
    double slack;  // the tolerance, allowing for that
    double reach;  // the widest gap that is reported

    PairLimits(const PairSettings& settings, double rounding)
        : noise(rounding), slack(settings.tolerance + rounding), reach(std::max(slack, settings.margin + rounding)) {}

    // For a signed gap, negative inside, of at most `reach`.
    ContactKind kind_of(double gap) const {
        return gap < -slack ? ContactKind::overlap : gap <= slack ? ContactKind::touch : ContactKind::near;
    }
};

// The rule for ties between directions: the greatest x, then y, then z, each beyond `slack`.
template <int D>
constexpr bool preferred(Vec<D> candidate, Vec<D> best, double slack) {
    for (int axis = 0; axis < D; ++axis) {
        if (candidate[axis] > best[axis] + slack) return true;
        if (candidate[axis] < best[axis] - slack) return false;
    }
    return false;
}

}  // namespace collide
