// The question `reach`, about a shape from outside the world.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "world/query/queries.hpp"
#include "world/reach/reach.hpp"

namespace collide {

struct ReachQuestion {
    Part shape;
    ShapeChoice blockers = {};    // null: the solids of the scope
    std::optional<Vec2> to = {};  // for the shape's origin
};

// Places are those of the shape's origin, but for the leak's opening.
struct Reached {
    PlacedBody body;
    bool inside = false;
    std::vector<std::uint32_t> shapes;   // in scene order
    std::vector<std::uint32_t> cut_off;  // the rest of the scope, blockers aside
    Rings rings;
    std::optional<Leak> leak;
    std::optional<Ring> path;
};

// Keeps the latest few, so that questions with one body and the same blockers share their work. For one world; safe to
// share between threads.
class ReachCache {
public:
    std::shared_ptr<const Reach> get(const World<2>& world, std::vector<std::uint32_t> blockers,
                                     const ConvexBody& body);

private:
    std::mutex mutex_;
    std::deque<std::shared_ptr<const Reach>> latest_;
};

// Throws Error if the shape is not convex, or past a limit.
Reached find_reach(const World<2>& world, const Scope& scope, const ReachQuestion& question, ReachCache& cache);

// Why a 3D scene is refused.
inline constexpr const char* kReachIn3d = "reach slides a body in the plane, and has no meaning in a 3D scene";

}  // namespace collide
