// A translation that parts two whole 3D bodies: the shortest, wherever that can be shown.
//
// The deepest pair of pieces sets a lower bound, and its own separation often parts the bodies. Otherwise a FreeSearch
// looks for the nearest translation outside every pair's Minkowski difference, with cells standing for the insides of
// shells. That is exact for flat sides. It can only enclose the curved sides of round pieces, and it may run out of
// steps; then the best translation known is shortened by sliding along the surfaces that stop it, and is not exact
// unless it meets the lower bound. Every answer has passed an overlap test, so it always parts the bodies.
#pragma once

#include <optional>
#include <vector>

#include "narrowphase/3d/overlap_test.hpp"

namespace collide::in_3d {

struct Separation {
    Vec3 translation;
    bool exact = true;
};

// Keeps its working memory between pairs.
class DepthSearch {
public:
    // `overlap` is what an overlap test found where the bodies stand.
    Separation shortest(const CompositePair& pair, const Overlap& overlap, const PairLimits& limits,
                        std::size_t most_steps);

private:
    // Convex parts of each body that meet.
    struct Obstruction {
        Polytope a;
        Polytope b;
        Gap gap;
    };

    struct Task {
        const CompositePair& pair;
        PairLimits limits;
        std::size_t most_steps;
    };

    bool is_free(const Task& task, Vec3 translation) {
        return !overlap_test_.overlaps(task.pair.moved_by(translation), task.limits);
    }
    bool has_steps(const Task& task) { return overlap_test_.steps() <= task.most_steps; }

    bool is_blocked(const Task& task, Vec3 translation, MinkowskiDifference& difference);
    std::optional<Obstruction> obstruction(const Task& task, Vec3 translation, bool wants_cells);
    void add_cell(const Task& task, bool of_a, Vec3 seed, std::vector<Polytope>& parts);
    void add_cell_behind(const Task& task, bool of_a, std::uint32_t piece, Vec3 near, std::vector<Polytope>& parts);
    std::vector<Polytope> parts_at(const Task& task, bool of_a, Vec3 point, bool wants_cells);

    Vec3 try_directions(const Task& task, Vec3 hint, double at_least, Vec3 best);
    Vec3 shortened(const Task& task, Vec3 translation);

    OverlapTest overlap_test_;
    ConvexTester tester_;
    FreeSearch search_;
    PolytopeStore cell_store_;
    std::vector<Polytope> cells_of_a_;
    std::vector<Polytope> cells_of_b_;
};

}  // namespace collide::in_3d
