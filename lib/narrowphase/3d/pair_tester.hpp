// The contact between two whole 3D bodies.
#pragma once

#include "narrowphase/3d/depth.hpp"

namespace collide::in_3d {

// Keeps its working memory, so two convex bodies cost no allocation. Use one for each thread.
class PairTester {
public:
    // False if there is no contact; otherwise it fills in all of `contact` but the shapes' numbers.
    bool test(const Body& a, const Body& b, const PairSettings& settings, Contact<3>& contact);

private:
    bool test_composites(const CompositePair& pair, const PairLimits& limits, bool measure, Contact<3>& contact);
    void measure_touch(const CompositePair& pair, const PairLimits& limits, Contact<3>& contact);

    ConvexTester convex_;
    OverlapTest overlap_test_;
    DepthSearch search_;
};

}  // namespace collide::in_3d
