// The places that a body's centre can take, as convex cells joined by portals. A region is a connected part of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "world/reach/trapezoids.hpp"

namespace collide {

class FreeSpace {
public:
    // The region outside all the obstacles.
    static constexpr std::uint32_t kOutside = 0;

    // Indices of portals.
    struct Run {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    struct Links {
        Run left;
        Run right;
        std::uint32_t region = UINT32_MAX;
        std::uint32_t rank = 0;  // its place in cells_of(region)
    };

    // `frame` must be clear of the obstacles on every side. Throws Error past a limit.
    FreeSpace(const Obstacles& obstacles, const Bounds2& frame, double noise);

    const Bounds2& frame() const { return frame_; }
    const Trapezoid& cell(std::uint32_t index) const { return parts_.cells[index]; }
    const Links& links(std::uint32_t cell) const { return links_[cell]; }
    const Portal& portal(std::uint32_t index) const { return parts_.portals[index]; }
    std::span<const std::uint32_t> cells_of(std::uint32_t region) const {
        return {members_.data() + starts_[region], starts_[region + 1] - starts_[region]};
    }

    // Calls `visit(cell)` for each whose bounds meet `box`, until it returns true; returns whether it did.
    template <class Visit>
    bool find(const Bounds2& box, const Visit& visit) const {
        return tree_.find(box, [&](std::uint32_t group) {
            const auto end = static_cast<std::uint32_t>(std::min<std::size_t>((group + 1UL) * kGroup, links_.size()));
            for (std::uint32_t i = group * kGroup; i < end; ++i) {
                if (intersects(cell(i).bounds(), box) && visit(i)) return true;
            }
            return false;
        });
    }

    // With the inside on the left, and without the corners that are flat to within `slack`.
    Rings boundary(std::uint32_t region, double slack) const;

private:
    // Consecutive cells that share one box in the tree.
    static constexpr std::uint32_t kGroup = 16;

    void flood(std::uint32_t seed);

    Bounds2 frame_;
    Trapezoids parts_;
    std::vector<Links> links_;
    std::vector<std::uint32_t> members_;
    std::vector<std::size_t> starts_{0};
    BoundsTree<2> tree_;
};

// The point itself if it is in the cell.
Vec2 closest_in(const Trapezoid& cell, Vec2 point);

}  // namespace collide
