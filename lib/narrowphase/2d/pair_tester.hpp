// The contact between two whole 2D bodies.
#pragma once

#include "narrowphase/2d/body.hpp"
#include "narrowphase/2d/depth/depth.hpp"
#include "narrowphase/contact.hpp"

namespace collide {

// Keeps its working memory between pairs; use one for each thread.
class PairTester {
public:
    // False if they are not in contact. Otherwise fills in `contact`, in world coordinates, but for its `a` and `b`.
    bool test(const Body& a, const Body& b, const PairSettings& settings, Contact<2>& contact);

private:
    bool test_convex(const Body& a, const Body& b, const PairLimits& limits, Contact<2>& contact);
    bool test_composites(const CompositePair& pair, const PairLimits& limits, bool measure, Contact<2>& contact);
    void measure_overlap(const CompositePair& pair, Vec2 common_point, const PairLimits& limits, Contact<2>& contact);
    void measure_touch(const CompositePair& pair, const PairLimits& limits, Contact<2>& contact);

    MinkowskiDifference scratch_;
    OverlapTest overlap_test_;
    DepthSearch search_;
};

}  // namespace collide
