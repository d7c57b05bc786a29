// One-way shapes, in which every top edge is a place to land.
//
// A union would bury the tops of all but the highest. So only upright rectangles with the same top and bottom are
// united, which joins a row of tiles. Any other area is a ledge by itself.
#pragma once

#include "bake/baked_shape.hpp"

namespace collide {

// `flat` is in world coordinates, with its tiles in rows. The first ledge also takes all that is not an area; there is
// always one.
std::vector<Flattened> split_into_ledges(Flattened flat);

// Bakes each apart, into one shape. Where they overlap, the report counts the area once.
BakedShape make_baked_ledges(std::vector<Flattened> ledges, const BakeOptions& options);

}  // namespace collide
