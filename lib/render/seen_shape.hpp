// A world shape of either dimension, as it looks in a view. A 2D one is only ever seen from the front.
#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "render/picture.hpp"
#include "render/views_3d.hpp"
#include "rules/world_shape.hpp"

namespace collide {

Bounds2 seen_bounds(const Bounds3& bounds, const View3& view);

// How shapes look. Uniting a mesh's faces is slow, so it is done once for each view; the shapes must outlive this.
class Shadows {
public:
    // What lies within `window`.
    Contours outline(const WorldShape& shape, const View3& view, const Bounds2& window);

    // With the inside on the left, and without the slivers that rounding leaves between outlines that are the same.
    // Either shape may be null. One past limits::kPiecesUnitedInPicture covers nothing.
    Rings only_in(const WorldShape* shape, const WorldShape* other, const View3& view);

private:
    struct Shadow {
        Contours contours;
        bool is_united = true;
    };

    const Shadow& of_meshes(const WorldShape& shape, const View3& view);
    Rings area_of(const WorldShape& shape, const View3& view);

    std::map<std::pair<const WorldShape*, std::string_view>, Shadow> known_;  // by the view's caption
};

// Rings that wind round each point of `window` as these do, and stay in it.
Rings cropped_rings(const Rings& rings, const Bounds2& window);

// A 3D one's faces, in one colour.
std::vector<Facet> seen_facets(const WorldShape& world_shape, const View3& view);

}  // namespace collide
