// One shape's geometry while it is baked, and the steps that make it.
#pragma once

#include <vector>

#include "bake/options.hpp"
#include "decompose/2d/flatten.hpp"

namespace collide {

struct BakedGeometry {
    Pieces pieces;
    std::vector<Polyline> curves;  // two-sided
    Rings loops;                   // with the solid on the left

    std::size_t size() const { return pieces.size() + curves.size() + loops.size(); }
};

struct ShapeReport {
    std::size_t pieces_before = 0;  // parts and tiles, as the input counts them
    std::size_t pieces = 0;
    std::size_t most_vertices = 0;  // of one convex piece
    double area_before = 0;
    double area = 0;
    double deviation = 0;    // at least the Hausdorff distance from the input: the sum over the steps that moved it
    double excess_area = 0;  // that a fit added
    std::size_t sheets = 0;  // surfaces with no inside that became thin hulls
    std::size_t capped = 0;  // meshes whose holes were capped for their hulls
};

// One place that a warning or a rejection is about, from which a merged shape's member is found.
struct Fault {
    Diagnostic diagnostic;
    Vec2 witness;              // a point of the geometry at fault, away from its ends
    std::size_t vertices = 0;  // of that geometry's pieces, where 3 stands for more too; 0: unknown
    bool is_round = false;
};

struct BakedShape {
    BakedGeometry geometry;
    ShapeReport report;
    Diagnostics warnings;    // these two have positions but no file or shape
    Diagnostics rejections;  // what the target cannot hold, which is left out
    double partition_ms = 0;
    std::vector<Fault> faults = {};  // every call below, where those lists keep only the first of each kind

    // `piece` is the geometry at fault, or a convex part of it.
    void reject(const char* code, std::string message, const Piece& piece);
    void reject(const char* code, std::string message, Vec2 position);
    void warn(const char* code, std::string message, const Piece& piece);
};

// Unites, welds, simplifies and cuts `flat`, and checks the result. One of its units is `scale` scene units.
BakedShape make_baked_shape(Flattened flat, double scale, const BakeOptions& options);

// `frame` must scale evenly.
BakedShape placed(const BakedShape& baked, const Transform& frame);
BakedGeometry placed(const BakedGeometry& geometry, const Transform& frame);

Bounds2 geometry_bounds(const BakedGeometry& geometry);

Part piece_part(const Piece& piece);

// A compound with a part for each piece, curve and loop.
Part compound_part(const BakedGeometry& geometry);

}  // namespace collide
