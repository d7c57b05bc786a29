// The nearest translation that lies outside a set of convex Minkowski differences, which are found only as the search
// meets them.
//
// Branch and bound over convex regions. The nearest point of the nearest region is tried. If a difference holds it, the
// region is split by that one's sides: beyond the first; within the first and beyond the second; and so on.
#pragma once

#include <optional>
#include <vector>

#include "narrowphase/3d/convex.hpp"
#include "support/function_ref.hpp"

namespace collide::in_3d {

// The nearest point to the origin that is on or above every plane, or below some by at most `give` if they leave no
// room otherwise.
std::optional<Vec3> nearest_above(std::span<const Plane> planes, double give, double noise);

// A convex set of translations at which two bodies overlap.
struct MinkowskiDifference {
    std::vector<Plane> sides;  // none: the translation is blocked, but nothing more is known
    double padding = 0;        // pushes the sides out, to close seams
    bool oversized = false;    // it may also cover translations that are free

    // How far `translation` is inside, without the padding.
    double depth_of(Vec3 translation) const;
};

enum class Rounding : std::uint8_t {
    within,  // the radii count only along the given normal
    around,  // they count in full, with square corners
};

// Fills in the sides of a pair's Minkowski difference. `normal` is its gap's. Adds its work to `steps`.
void describe_difference(const PiecePair& pair, Vec3 normal, Rounding rounding, ConvexTester& tester,
                         MinkowskiDifference& difference, std::size_t& steps);

struct FreePoint {
    Vec3 padded;
    Vec3 unpadded;  // where it would be if no difference had padding
};

// Keeps its working memory between searches.
class FreeSearch {
public:
    struct Task {
        // Describes a difference that holds the translation, or returns false if it is free.
        FunctionRef<bool(Vec3, MinkowskiDifference&)> is_blocked;
        double farthest;
        double give;
        double noise;
        std::size_t& steps;
        std::size_t most_steps;
        bool settles_ties;
    };

    std::optional<FreePoint> run(Task task);

    // After a run: nothing nearer than this is free.
    double proven() const { return proven_; }

private:
    static constexpr std::uint32_t kNoFence = UINT32_MAX;

    // One side of a region, which also has those of `parent`.
    struct Fence {
        Plane plane;
        double padding;
        std::uint32_t parent;
        bool separates;  // false: it only keeps regions apart, not the bodies
    };

    struct Region {
        double distance;  // at least
        std::uint32_t fence;
        std::optional<Vec3> nearest;

        bool operator<(const Region& other) const {
            return distance != other.distance ? distance > other.distance : fence > other.fence;
        }
    };

    std::optional<Vec3> solve(const Task& task, std::uint32_t fence, bool padded);
    void split(const Task& task, const Region& region, Vec3 nearest);
    void queue(const Task& task, const Region& region);

    std::vector<Fence> fences_;
    std::vector<Region> regions_;
    std::vector<Plane> planes_;
    MinkowskiDifference difference_;
    double proven_ = 0;
};

}  // namespace collide::in_3d
