#include "world/reach/free_space.hpp"

#include <algorithm>

namespace collide {
namespace {

bool is_flat(Vec2 before, Vec2 corner, Vec2 after, double slack) {
    return length_squared(closest_on_segment(before, after, corner) - corner) <= slack * slack;
}

void add_corner(Ring& ring, Vec2 corner, double slack) {
    while (ring.size() > 1 && is_flat(ring[ring.size() - 2], ring.back(), corner, slack)) ring.pop_back();
    ring.push_back(corner);
}

void close_ring(Ring& ring, double slack) {
    while (ring.size() > 3) {
        if (is_flat(ring[ring.size() - 2], ring.back(), ring[0], slack)) {
            ring.pop_back();
        } else if (is_flat(ring.back(), ring[0], ring[1], slack)) {
            ring.erase(ring.begin());
        } else {
            return;
        }
    }
}

}  // namespace

FreeSpace::FreeSpace(const Obstacles& obstacles, const Bounds2& frame, double noise)
    : frame_(frame), parts_(free_trapezoids(obstacles, frame, noise)), links_(parts_.cells.size()) {
    for (std::uint32_t i = 0; i < parts_.portals.size(); ++i) {
        for (Run* run : {&links_[portal(i).left].right, &links_[portal(i).right].left})
            *run = {run->begin == run->end ? i : run->begin, i + 1};
    }
    // The first cell is at the frame's left side, so its region is kOutside.
    members_.reserve(links_.size());
    for (std::uint32_t i = 0; i < links_.size(); ++i) {
        if (links_[i].region == UINT32_MAX) flood(i);
    }
    tree_.assign((links_.size() + kGroup - 1) / kGroup, [&](std::size_t group) {
        Bounds2 bounds;
        for (std::size_t i = group * kGroup; i < std::min((group + 1) * kGroup, links_.size()); ++i)
            bounds.add(parts_.cells[i].bounds());
        return bounds;
    });
}

void FreeSpace::flood(std::uint32_t seed) {
    const auto region = static_cast<std::uint32_t>(starts_.size() - 1);
    std::vector<std::uint32_t> waiting;
    const auto enter = [&](std::uint32_t index) {
        if (links_[index].region == region) return;
        links_[index].region = region;
        links_[index].rank = static_cast<std::uint32_t>(members_.size() - starts_.back());
        members_.push_back(index);
        waiting.push_back(index);
    };
    for (enter(seed); !waiting.empty();) {
        const Links from = links_[waiting.back()];
        waiting.pop_back();
        for (std::uint32_t i = from.left.begin; i < from.left.end; ++i) enter(portal(i).left);
        for (std::uint32_t i = from.right.begin; i < from.right.end; ++i) enter(portal(i).right);
    }
    starts_.push_back(members_.size());
}

// Goes round a cell's floor, right side, ceiling and left side, and through every portal that it comes to.
Rings FreeSpace::boundary(std::uint32_t region, double slack) const {
    const std::span<const std::uint32_t> cells = cells_of(region);
    std::vector<bool> traced(2 * cells.size());
    Rings rings;
    for (std::size_t first = 0; first < traced.size(); ++first) {
        if (traced[first]) continue;
        Ring& ring = rings.emplace_back();
        std::uint32_t at = cells[first / 2];
        for (std::size_t ceiling = first % 2; !traced[2 * std::size_t{links_[at].rank} + ceiling];) {
            traced[2 * std::size_t{links_[at].rank} + ceiling] = true;
            const std::array<Vec2, 4> corners = cell(at).corners();
            add_corner(ring, corners[2 * ceiling], slack);
            add_corner(ring, corners[2 * ceiling + 1], slack);
            bool ascending = ceiling == 0;
            const std::uint32_t next = ascending ? links_[at].right.begin : links_[at].left.end;
            for (; ascending ? next < links_[at].right.end : next > links_[at].left.begin; ascending = !ascending)
                at = ascending ? portal(next).right : portal(next - 1).left;
            ceiling = ascending ? 1 : 0;
        }
        close_ring(ring, slack);
    }
    return rings;
}

Vec2 closest_in(const Trapezoid& cell, Vec2 point) {
    if (point.x >= cell.left && point.x <= cell.right) {
        const Interval height = cell.at(point.x);
        if (point.y >= height.low && point.y <= height.high) return point;
    }
    const std::array<Vec2, 4> corners = cell.corners();
    Vec2 best = corners[0];
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 near = closest_on_segment(corners[i], corners[next_index(i, corners.size())], point);
        if (length_squared(near - point) < length_squared(best - point)) best = near;
    }
    return best;
}

}  // namespace collide
