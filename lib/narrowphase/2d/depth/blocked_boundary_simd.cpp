// Highway compiles this file once for each instruction set.
#include <algorithm>

#include "geometry/tolerance.hpp"
#include "narrowphase/2d/depth/blocked_boundary.hpp"
#include "platform/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "narrowphase/2d/depth/blocked_boundary_simd.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace collide::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A line in each lane.
void bury_lines(std::span<const BlockedBoundary::Stretch> stretches, std::span<const MinkowskiDifference::Side> sides,
                double depth, Interval* buried) {
    constexpr std::size_t kMostLanes = 4;
    const hn::CappedTag<double, kMostLanes> lanes;
    const auto infinity = hn::Set(lanes, kInfinity);
    for (std::size_t first = 0; first < stretches.size(); first += hn::Lanes(lanes)) {
        double columns[3][kMostLanes];
#pragma GCC unroll 4
        for (std::size_t k = 0; k < hn::Lanes(lanes); ++k) {
            const BlockedBoundary::Stretch& stretch = stretches[std::min(first + k, stretches.size() - 1)];
            columns[0][k] = stretch.normal.x;
            columns[1][k] = stretch.normal.y;
            columns[2][k] = stretch.aside;
        }
        const auto x = hn::LoadU(lanes, columns[0]);
        const auto y = hn::LoadU(lanes, columns[1]);
        const auto aside = hn::LoadU(lanes, columns[2]);
        auto low = hn::Neg(infinity);
        auto high = infinity;
        for (const MinkowskiDifference::Side& side : sides) {
            const auto side_x = hn::Set(lanes, side.normal.x);
            const auto side_y = hn::Set(lanes, side.normal.y);
            const auto room = hn::Sub(hn::Set(lanes, dot(side.normal, side.from) - depth),
                                      hn::Mul(aside, hn::Add(hn::Mul(x, side_x), hn::Mul(y, side_y))));
            // A parallel side gets a rate just above zero, and so is met far off, on the side that its room tells.
            const auto rate =
                hn::Add(hn::Sub(hn::Mul(x, side_y), hn::Mul(y, side_x)), hn::Set(lanes, tolerance::kLeastRate));
            const auto reached = hn::Div(room, rate);
            const auto entering = hn::Lt(rate, hn::Zero(lanes));
            low = hn::Max(low, hn::IfThenElse(entering, reached, hn::Neg(infinity)));
            high = hn::Min(high, hn::IfThenElse(entering, infinity, reached));
        }
        const auto some = hn::Lt(low, high);
        hn::StoreU(hn::IfThenElse(some, low, infinity), lanes, columns[0]);
        hn::StoreU(hn::IfThenElse(some, high, infinity), lanes, columns[1]);
#pragma GCC unroll 4
        for (std::size_t k = 0; k < hn::Lanes(lanes); ++k)
            buried[std::min(first + k, stretches.size() - 1)] = {columns[0][k], columns[1][k]};
    }
}

}  // namespace collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace collide {

void find_buried(std::span<const BlockedBoundary::Stretch> stretches, std::span<const MinkowskiDifference::Side> sides,
                 double depth, Interval* buried) {
    COLLIDE_DISPATCH(bury_lines)(stretches, sides, depth, buried);
}

}  // namespace collide
#endif
