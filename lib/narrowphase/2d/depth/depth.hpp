// The shortest translation that parts two whole bodies.
//
// Each pair of pieces overlaps on a convex set of translations, its Minkowski difference. The first attempt starts with
// the deepest pair's, tests the nearest point outside, adds the pair that is in the way there, and goes on until the
// bodies are apart. A few pairs settle most bodies. It gives up on many or round ones, on ties and tight fits, and
// wherever a seam could hide something.
//
// The full search relies on this: where the translation ends, the bodies rest against each other, so it lies on a slide
// path of their true boundaries; seams make no slide paths and can never show. It takes slide paths nearest first,
// opening the two boundaries' trees only as far as it must, and tests the nearest point of each. If the bodies are
// apart there, that is the answer. If not, the difference is cut out of the slide path, and the rest goes back in the
// queue. Recent differences are remembered, since one usually disposes of many slide paths.
//
// Bodies that overlap in hundreds of places have too many slide paths for that. If a short search fails, another takes
// only those that lead through an opening (see openings.hpp).
//
// A point is free if the bodies overlap there by at most the tolerance, which lets an exact or slightly tight fit count
// as a separation; cuts are always made at the true boundaries.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "narrowphase/2d/depth/blocked_boundary.hpp"
#include "narrowphase/2d/depth/openings.hpp"
#include "narrowphase/2d/depth/slide_path.hpp"
#include "narrowphase/2d/overlap_test.hpp"

namespace collide {

// Keeps its working memory between pairs.
class DepthSearch {
public:
    // For bodies that overlap. After `most_steps`, the best translation that halving along a few directions finds.
    Separation shortest(const CompositePair& pair, const PairLimits& limits, std::size_t most_steps);

    // For bodies that touch: the normal of their true boundaries there.
    std::optional<Vec2> resting_normal(const CompositePair& pair, const PairLimits& limits);

private:
    using Node = BoundsTree<2>::Node;

    struct Task {
        const CompositePair& pair;
        PairLimits limits;
        double farthest;  // translations beyond this are not wanted
        std::size_t most_steps;
        bool tests_overlap;
        const Openings* openings = nullptr;  // if set, all else is known to be blocked
    };

    struct Found {
        Separation separation;
        bool tight;  // the bodies still overlap there, within the tolerance
    };

    // A slide path, or a pair of tree nodes with slide paths still inside.
    struct Queued {
        double distance_squared;
        std::uint32_t index;
        bool is_path;

        bool operator<(const Queued& other) const { return distance_squared > other.distance_squared; }
    };

    std::optional<Separation> search_incrementally(const CompositePair& pair, const PairLimits& limits);
    bool is_tight(const PairLimits& limits) const;
    Separation close_in(const CompositePair& pair, const PairLimits& limits, Separation best, std::size_t most_steps);
    void find_boundaries(const CompositePair& pair);
    std::optional<Found> search_by_stages(const Task& task, std::optional<Openings>& openings);
    std::optional<Found> search_openings(const Task& task, Openings& openings);
    std::optional<Found> search(const Task& task);
    void open(const Task& task, const Node& a, const Node& b);
    void queue_nodes(const Task& task, const Node& a, const Node& b);
    bool has_next(const Task& task);
    void admit_from(std::size_t first);
    void queue_new_paths(const Task& task, std::size_t first);
    bool is_buried(const Task& task, const Node& a, const Node& b);
    const MinkowskiDifference* difference_at(const Task& task, Vec2 translation);
    const MinkowskiDifference* known_difference(RingView translations, double depth);

    std::vector<Queued> queue_;
    std::vector<Queued> distant_;  // slide paths beyond the cutoff
    double cutoff_squared_ = 0;
    std::vector<SlidePath> paths_;
    std::vector<std::pair<const Node*, const Node*>> node_pairs_;
    std::vector<MinkowskiDifference> differences_;  // the first difference_count_, most recently useful first
    std::size_t difference_count_ = 0;
    std::size_t steps_ = 0;
    OverlapTest overlap_test_;
    BlockedBoundary blocked_;
    std::array<const Boundary*, 2> boundaries_{};
    std::array<Boundary, 2> own_boundaries_;
};

}  // namespace collide
