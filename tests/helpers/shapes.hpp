// Seeded shapes for property tests.
#pragma once

#include "helpers/random.hpp"
#include "scene/scene.hpp"

namespace collide::testing {

// A simple polygon around the origin, usually concave.
Ring random_star(Random& random, int corners, double radius);

// Any 2D type, about 2 to 10 units across, freely placed within `spread` of the origin.
Part random_part(Random& random, double spread);

// The same with whole-number coordinates and quarter turns, so that edges, corners and seams coincide all the time.
Part random_grid_part(Random& random, int spread);

Part tilemap_of(const std::vector<std::string>& rows, double tile_size);

Part shifted(Part part, Vec2 by);

// `part` with a further placement applied after its own.
Part wrapped(const Part& part, const Placement& placement);

// `usual` times the environment's COLLIDE_TEST_ROUNDS, for a longer hunt.
int rounds_of(int usual);

// Ids are the parts' indices.
Scene scene_of(const std::vector<Part>& parts);

}  // namespace collide::testing
