// 3D scenes and their contacts as pictures: each space from the front, the side and the top.
#pragma once

#include "render/scene_picture.hpp"
#include "render/views_3d.hpp"

namespace collide {

// As for a 2D world, with three panels for each space, and a fourth if the picture shows pieces.
void add_panels(Picture& picture, const Scene& scene, const World<3>& world, const Annotations<3>& found,
                PanelDetail detail);

// What some pieces cover in a view.
Contours united_shadow(std::span<const Polytope> pieces, const View3& view);

}  // namespace collide
