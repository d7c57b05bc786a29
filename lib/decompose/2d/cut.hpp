// Turns any 2D part into convex pieces.
//
// Polygons are cleaned and cut in their own coordinates, where points that were written as touching still touch, and
// the pieces are placed afterwards. A prototype or a tile is cut once however often it is used.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "decompose/2d/ear_clipping.hpp"
#include "geometry/pieces.hpp"
#include "scene/shapes_2d.hpp"
#include "support/diagnostic.hpp"

namespace collide {

struct Cut {
    Pieces pieces;  // they may overlap if they come from different parts
    // The boundary of the pieces' union, inside on the left, when they all come from one concave polygon. Else empty.
    Rings outline;
    Diagnostics warnings;  // at most one of each code, with its position but no file or shape
};

// What is known about the prototypes and tile grids of one scene. Safe to share between threads.
class CutCache {
public:
    // About how many vertices `part` has once its instances and tiles are laid out; cheap however many that is.
    double expanded_size(const Part& part);

    // `part` must last until the cache is cleared.
    const Cut& cut_once(const Part& part);

    void clear() {
        sizes_.clear();
        cuts_.clear();
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Cut> cut;
    };

    std::recursive_mutex mutex_;
    std::map<const void*, double> sizes_;
    std::map<const Part*, Entry> cuts_;
};

// Keeps its working memory between parts; use one for each thread.
class Cutter {
public:
    explicit Cutter(CutCache& cache) : cache_(cache) {}

    // The pieces of `geometry` after `transform`. The result is valid until the next call.
    const Cut& cut(const Geometry& geometry, const Transform& transform);

    struct Uncut {
        RingView outline;  // valid until the next call
        std::size_t pieces;
    };

    // For a short, simple, concave polygon, which can wait to be cut until something needs its pieces: its outline
    // after `transform`, and how many EarClipper will make of that.
    std::optional<Uncut> leave_uncut(const Geometry& geometry, const Transform& transform);

private:
    void add_geometry(const Geometry& geometry, const Transform& transform);
    void add_corners(const Bounds2& bounds, const Transform& transform);
    void add_rounded(Vec2 a, Vec2 b, double radius, const Transform& transform);
    void add_curve(RingView points, bool closed, const Transform& transform);
    void add_polygon(const Polygon& polygon, const Transform& transform);
    void add_tangled(const Polygon& polygon, const Transform& transform);
    void add_concave(RingView ring, const Transform& transform);
    void add_tiles(const TileGrid& grid, const Transform& transform);
    void add_cut(const Cut& cut, const Transform& transform);
    void warn(const std::string& code, const std::string& message, Vec2 position);

    CutCache& cache_;
    Cut result_;
    std::size_t outlined_pieces_ = 0;  // how many pieces the latest polygon's outline stands for
    EarClipper clipper_;
    Ring ring_;
    Pieces unplaced_;
};

// For one part on its own, placement included. Throws Error past limits::kExpandedVertices.
Cut cut_part(const Part& part);

// Throws that Error if `vertices` is past the limit.
void require_expansion_within_limit(double vertices);

// The same for limits::kCoordinate.
void require_coordinate_within_limit(double size);

}  // namespace collide
