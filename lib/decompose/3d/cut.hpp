// Turns any 3D part into convex pieces.
//
// A mesh gives its triangles. Those of a closed patch form a shell, which is filled; a closed patch that is
// convex gives one piece instead. A prototype or a mesh is cut once however often it is used.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "geometry/polytope.hpp"
#include "scene/scene.hpp"
#include "scene/shapes_3d.hpp"
#include "support/function_ref.hpp"

namespace collide {

// The pieces from `begin` to `end` enclose a volume: the points that they wind round, or, where their windings
// disagree, the points behind an odd number of them.
struct Shell {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool by_parity = false;
};

struct Cut3 {
    std::vector<Polytope> pieces;
    std::vector<Shell> shells;           // in order
    std::vector<std::uint32_t> anchors;  // one piece of each connected part
    Diagnostics warnings;                // at most one of each code, with its position but no file or shape
};

// What is known about the prototypes and meshes of one scene. Safe to share between threads.
class CutCache3 {
public:
    // About how many vertices `part3` has once its instances are laid out; cheap however many that is.
    double expanded_size(const Part3& part3);

    // `make` is called once for each `key`.
    const Cut3& once(const void* key, FunctionRef<void(PolytopeStore&, Cut3&)> make);

private:
    struct Entry {
        std::mutex mutex;
        PolytopeStore store;
        std::optional<Cut3> cut;
    };

    std::recursive_mutex mutex_;
    std::map<const void*, double> sizes_;
    std::map<const void*, Entry> cuts_;
};

// Appends to `out` the pieces of `geometry` after `transform`, made in `store`.
void cut_3d(const Geometry3& geometry, const Transform3& transform, CutCache3& cache, PolytopeStore& store, Cut3& out);

// One part on its own, placement included. Throws Error past limits::kExpandedVertices3.
Cut3 cut_3d(const Part& part, PolytopeStore& store);

// Throws that Error if `vertices` is past the limit.
void require_within_limit_3d(double vertices);

// The same for a scene in which no shapes share their pieces.
void require_within_limit_3d(const Scene& scene);

}  // namespace collide
