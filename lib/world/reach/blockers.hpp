// The pieces of the shapes that stop a body, in one frame that has its origin among them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "world/bodies.hpp"

namespace collide {

// In place of a shape, for a piece of the fence.
inline constexpr std::uint32_t kFence = UINT32_MAX;

struct Blockers {
    // The edges of `fence` block too.
    Blockers(const Bodies<2>& bodies, std::span<const std::uint32_t> chosen, const Rings& fence);

    // Over the pieces.
    const BoundsTree<2>& tree() const;

    Vec2 origin;
    Pieces pieces;
    std::vector<std::uint32_t> shapes;  // by piece
    Bounds2 bounds;
    double noise = 0;   // the greatest rounding error of any of their shapes
    double radius = 0;  // the greatest of any piece

private:
    Lazy<BoundsTree<2>> tree_;
};

// A place between two blockers.
struct Opening {
    Vec2 centre;
    Vec2 across;                        // unit
    double width = 0;                   // along `across`
    std::vector<std::uint32_t> shapes;  // on its sides: two, which may be the same, unless a side has none

    // From side to side; empty if it has no width.
    Ring line() const {
        return width > 0 ? Ring{centre - across * (width / 2), centre + across * (width / 2)} : Ring{};
    }
};

// How two pieces face each other along `normal`, which points from the first to the second.
struct Facing {
    Vec2 normal;
    double width = 0;
    double middle = 0;  // along the normal, half way between them
    Interval stretch;   // along left_of(normal), where they are nearest; more than a point between parallel sides

    Facing(const Piece& a, const Piece& b, Vec2 direction, double slack);

    Vec2 centre() const { return normal * middle + left_of(normal) * ((stretch.low + stretch.high) / 2); }
    Vec2 nearest_to(Vec2 point) const {
        return normal * middle + left_of(normal) * std::clamp(cross(normal, point), stretch.low, stretch.high);
    }
};

}  // namespace collide
