// 3D scenes and their contacts as pictures: each space from the front, the side and the top.
#pragma once

#include "render/scene_picture.hpp"

namespace collide {

// As for a 2D world, with three panels for each space.
void add_panels(Picture& picture, const Scene& scene, const World<3>& world, const Annotations<3>& found,
                bool with_pieces);

// What some pieces cover when seen along z.
Contours front_outline(std::span<const Polytope> pieces);

}  // namespace collide
