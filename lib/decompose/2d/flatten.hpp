// Lays any 2D part out as areas, round pieces and curves, with no nesting left: the form that outlines are made from.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/pieces.hpp"
#include "scene/shapes_2d.hpp"
#include "support/diagnostic.hpp"

namespace collide {

struct Flattened {
    std::vector<Rings> areas;  // each is clean, with the inside on the left; they may overlap one another
    Pieces simple;             // points, circles, segments and capsules
    std::vector<Polyline> curves;
    std::size_t parts = 0;  // as the input counts them: each polygon, circle or tile is one
    Diagnostics warnings;   // at most one of each code, with its position but no file or shape
};

// Full tiles make one area, or a rectangle for each run of them along whichever of the grid's axes is placed nearer to
// x.
// An image's pixels always make one.
enum class FullTiles : std::uint8_t { united, in_rows };

// Adds to `out`. The caller checks the expanded size first (see cut.hpp).
void flatten(const Geometry& geometry, const Transform& transform, Flattened& out, FullTiles tiles = FullTiles::united);

// A part as geometry inside a frame that only turns, moves, mirrors and scales evenly. Work done inside the frame sees
// the coordinates as they were written, where edges that meet still meet exactly.
struct Framed {
    const Geometry* geometry = nullptr;  // points into the part, or into its prototype
    Transform inner;
    Transform frame;
};

Framed framed(const Part& part);

enum class RoundParts : std::uint8_t { left_out, as_polygons };

// The true boundary of a part's area once placed: clean rings with the inside on the left, with no seams and no
// flat vertices. Points and curves have no area. Throws Error past limits::kExpandedVertices.
Rings area_outline(const Part& part, RoundParts round_parts);

}  // namespace collide
