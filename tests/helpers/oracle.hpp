// GEOS as an independent check. Shapes go to it from their own description, never from our pieces.
#pragma once

#include <memory>
#include <vector>

#include "scene/shapes_2d.hpp"

struct GEOSGeom_t;

namespace collide::testing {

using GeosGeometry = std::shared_ptr<GEOSGeom_t>;

// A union of elements, each all the points within a radius of a GEOS geometry, which keeps circles exact.
struct Figure {
    struct Element {
        GeosGeometry core;
        double radius = 0;
    };
    std::vector<Element> elements;
};

// Polygons must be valid, and round parts evenly scaled.
Figure figure_of(const Part& part, const Transform& outer = {});

// Zero or less if they meet; less by how far a radius reaches in.
double gap_between(const Figure& a, const Figure& b);
double gap_to_point(const Figure& figure, Vec2 point);

// Whether some point of one is more than `slack` inside the other, or curves of theirs cross by more than that.
bool overlap_beyond(const Figure& a, const Figure& b, double slack);

// By brute force, slab by slab: GEOS loses faces of some rings that run over themselves.
double even_odd_area(const Rings& rings);

double union_area(const Rings& convex_rings);

// Radii are left out.
double union_area(const Figure& figure);

// The Hausdorff distance between the areas as solids, too low by at most `precision`. Radii are left out.
double hausdorff_distance(const Figure& a, const Figure& b, double precision);

// The same between their outlines, from 20 points on each edge.
double outline_hausdorff_distance(const Figure& a, const Figure& b);

// The area that `whole` has and `part` lacks, more than `depth` inside `whole`.
double area_lost_within(const Figure& whole, const Figure& part, double depth);

struct FreeRegion {
    Figure places;  // of the body's origin; none if it starts in a blocker
    bool enclosed = true;
};

// Where a body can slide. It is all within `radius` of the hull of `core`, which must hold its origin. Round parts have
// their radius multiplied by `rounding`, and lie up to 0.13% inside that. Everything must be within 500 of the origin.
FreeRegion free_region(const std::vector<Figure>& blockers, const Ring& core, double radius, double rounding,
                       Vec2 start);

}  // namespace collide::testing
