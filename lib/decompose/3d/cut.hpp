// Turns any 3D part into convex pieces.
//
// A mesh gives its triangles. Those of a closed patch form a shell, which is solid inside; a closed patch that is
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

// The pieces from `begin` to `end` close off a solid: the points that they wind round, or, where their windings
// disagree, the points behind an odd number of them.
struct Shell {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool by_parity = false;
};

struct SolidCut {
    std::vector<Polytope> pieces;
    std::vector<Shell> shells;           // in order
    std::vector<std::uint32_t> anchors;  // one piece of each connected part
    Diagnostics warnings;                // at most one of each code, with its position but no file or shape
};

// What is known about the prototypes and meshes of one scene. Safe to share between threads.
class SolidCache {
public:
    // About how many vertices `solid` has once its instances are laid out; cheap however many that is.
    double expanded_size(const Solid& solid);

    // `make` is called once for each `key`.
    const SolidCut& once(const void* key, FunctionRef<void(PolytopeStore&, SolidCut&)> make);

private:
    struct Entry {
        std::mutex mutex;
        PolytopeStore store;
        std::optional<SolidCut> cut;
    };

    std::recursive_mutex mutex_;
    std::map<const void*, double> sizes_;
    std::map<const void*, Entry> cuts_;
};

// Appends to `out` the pieces of `form` after `transform`, made in `store`.
void cut_solid(const SolidForm& form, const Transform3& transform, SolidCache& cache, PolytopeStore& store,
               SolidCut& out);

// One part on its own, placement included. Throws Error past limits::kExpandedSolidVertices.
SolidCut cut_solid(const Part& part, PolytopeStore& store);

// Throws that Error if `vertices` is past the limit.
void require_solids_within_limit(double vertices);

// The same for a scene in which no shapes share their pieces.
void require_solids_within_limit(const Scene& scene);

}  // namespace collide
