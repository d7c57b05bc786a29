// The nearest pair of pieces of two bodies that are apart, in either dimension.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "geometry/bounds.hpp"
#include "geometry/tolerance.hpp"
#include "narrowphase/contact.hpp"

namespace collide {

// False if none is within `limits.reach`. `test(pieces, limits, contact)` is the dimension's convex test.
template <int D, class CompositePair, class Test>
bool nearest_pieces(const CompositePair& pair, const PairLimits& limits, const Test& test, Contact<D>& contact) {
    if (limits.reach <= limits.slack) return false;
    bool found = false;
    PairLimits nearer = limits;
    const auto cost = [&](const Bounds<D>& a, const Bounds<D>& b) {
        return std::sqrt(distance_squared(a, moved(b, pair.offset)));
    };
    pair.a.tree().best_pairs(pair.b.tree(), cost, nearer.reach, [&](std::uint32_t a, std::uint32_t b) {
        Contact<D> candidate = contact;
        if (!test(pair.pieces(a, b), nearer, candidate)) return;
        const bool closer = !found || candidate.amount < contact.amount - limits.noise;
        if (!closer && !preferred(candidate.normal, contact.normal, tolerance::kParallel)) return;
        contact = candidate;
        nearer.reach = std::min(nearer.reach, contact.amount + limits.noise);
        found = true;
    });
    return found;
}

}  // namespace collide
