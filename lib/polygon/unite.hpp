// Seamless unions, and closing gaps.
//
// Edges that were one line before they were placed differ by rounding afterwards, and a plain union would keep the
// crack between them. So coordinates that differ only by rounding are first made equal, and a vertex that lies on an
// edge to within rounding is put into it. Afterwards vertices that are flat to within rounding are dropped.
//
// Welding grows the area by half the width, shrinks it again, and adds the result to it. The offsets are not left to
// GEOS, whose version 3.11 fills some holes that are many times wider.
#pragma once

#include <vector>

#include "geometry/ring.hpp"

namespace collide {

// Scene units: cracks and bends in `area` that are smaller than this come from rounding.
double seam_width(const Rings& area);

// Arguments and results are clean rings with the inside on the left. A single area is returned as it is.
Rings unite(std::vector<Rings> areas);

// What is in `area` and not in `other`. Where their edges differ by rounding, slivers are left.
Rings subtract(const Rings& area, const Rings& other);

// Moves each vertex of `other` that is within `reach` of one of `area` onto it, and puts every vertex of either into
// the edges that pass as near. Edges that the two nearly share then cancel, and leave no sliver.
void align_areas(Rings& area, Rings& other, double reach);

// `area` with every gap up to `width` across filled. Nothing is removed, and no corner is moved.
Rings weld(const Rings& area, double width);

}  // namespace collide
