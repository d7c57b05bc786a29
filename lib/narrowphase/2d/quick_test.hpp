// A quick look at two short outlines that settles most pairs without their pieces: edges that clearly cross prove an
// overlap, and edges that all stay clear prove a gap unless one outline could be inside the other.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/bounds.hpp"
#include "geometry/ring.hpp"
#include "narrowphase/contact.hpp"

namespace collide {

struct QuickTest {
    enum class Verdict : std::uint8_t { apart, overlapping, unsure };

    Verdict verdict = Verdict::unsure;
    std::array<Vec2, 4> ends;  // if overlapping: of two edges that cross
};

struct BoundedRing {
    RingView ring;
    Bounds2 bounds;
};

// `b` stands at `offset`. Empty or long rings are unsure.
QuickTest quick_test(const BoundedRing& a, const BoundedRing& b, Vec2 offset, const PairLimits& limits);

}  // namespace collide
