// Where one convex body can slide among some shapes of a world, without turning. The free space is made once, and
// serves every start and target. Places are those of the body's centre, in the world. Safe to share between threads.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "world/reach/bottleneck.hpp"
#include "world/reach/route.hpp"
#include "world/world.hpp"

namespace collide {

struct Leak {
    Opening opening;
    Ring path;  // from the start, through it, to just outside the blockers' bounds
};

class Reach {
public:
    // Where the body stands. It has no cell if it is in a blocker, or wedged in by less than the tolerance.
    struct Stand {
        Vec2 centre;
        std::optional<std::uint32_t> inside;  // the first blocker that it overlaps
        std::optional<CellPoint> cell;
        std::uint32_t region = UINT32_MAX;
    };

    // `world` must outlive it. `blockers` are shapes, in ascending order, and the edges of `fence` block too.
    // Throws Error past a limit, as any call may.
    Reach(const World<2>& world, std::vector<std::uint32_t> blockers, ConvexBody body, const Rings& fence = {});

    const std::vector<std::uint32_t>& blockers() const { return shapes_; }
    const ConvexBody& body() const { return body_; }

    Stand stand_at(Vec2 centre) const;

    // Whether it can come to touch or overlap the shape.
    bool reaches(const Stand& from, std::uint32_t shape) const;

    // The boundary of its region, cut off just outside the blockers' bounds. The outline comes first.
    const Rings& rings(const Stand& from) const;

    std::optional<Ring> path(const Stand& from, Vec2 to) const;

    // Nothing if it is enclosed.
    std::optional<Leak> leak(const Stand& from) const;

    // The narrowest gap on the leak's path, if that is narrower than the leak: one of the two is only a door.
    std::optional<Opening> narrower_gap(const Leak& leak) const;

    // For a shape that it does not reach: the tightest place on the roomiest way there, if one can be named.
    std::optional<Bottleneck> bottleneck(const Stand& from, std::uint32_t shape) const;

    // Where it comes nearest to `point`.
    Vec2 approach(const Stand& from, Vec2 point) const;

private:
    FreeSpace make_space() const;
    Body placed_at(Vec2 centre) const;
    bool can_move(Vec2 from, Vec2 to, double share) const;
    void extend(Ring& path, Vec2 to) const;
    Vec2 tidied(Vec2 point) const;
    Ring finished(const Ring& route, Vec2 from, std::optional<Vec2> to) const;
    const std::vector<std::uint32_t>& cells_touching(std::uint32_t shape) const;
    std::optional<Bottleneck> bottleneck_to_cell(const Stand& from, std::uint32_t cell) const;
    const Bottlenecks& bottlenecks() const;

    const World<2>& world_;
    std::vector<std::uint32_t> shapes_;
    BoundsTree<2> shape_tree_;
    ConvexBody body_;
    Composite composite_;
    Blockers blockers_;
    double noise_;
    double inset_;
    ConvexBody thick_;
    FreeSpace space_;
    Lazy<Bottlenecks> bottlenecks_;

    mutable std::mutex mutex_;
    mutable std::map<std::uint32_t, Rings> rings_;                          // by region
    mutable std::map<std::uint32_t, std::vector<std::uint32_t>> touching_;  // by shape: one cell of each region
    mutable std::map<std::pair<std::uint32_t, std::uint32_t>, std::optional<Bottleneck>> between_;  // by regions
};

}  // namespace collide
