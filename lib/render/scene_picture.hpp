// Scenes and their contacts as pictures.
#pragma once

#include <vector>

#include "render/picture.hpp"
#include "world/contacts.hpp"
#include "world/query/visibility.hpp"

namespace collide {

// What was found in a world, to draw over its shapes. Any of it may be empty.
template <int D>
struct Annotations {
    Contacts<D> contacts;
    std::vector<std::vector<Bounds<D>>> cells;  // of the spatial index, by space
    Vec2 viewer;
    std::vector<Seen> seen;  // from there, by space
};

// What to work out beside the figures' outlines.
struct PanelDetail {
    bool pieces = false;
    bool facts = false;
};

// With no figures yet, and captioned as a frame if `shape`'s space is one.
Panel panel_for_space_of(const Shape& shape, YAxis y_axis);

// By shape: its index in `picture.layers`, which are added to.
std::vector<std::uint32_t> picture_layers(Picture& picture, const Labels& labels);

// Adds a panel for each space of `scene`, in order of first use, with the space's shapes as its figures, in scene
// order. `world` was made from `scene`, which must be within the limit on vertices with every instance laid out.
void add_panels(Picture& picture, const Scene& scene, const World<2>& world, const Annotations<2>& found,
                PanelDetail detail);

}  // namespace collide
