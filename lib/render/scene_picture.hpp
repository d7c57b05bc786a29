// Scenes and their contacts as pictures.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/picture.hpp"
#include "world/contacts.hpp"

namespace collide {

// The true outline of a 2D part once placed, with no seams between its tiles or parts. Throws Error past
// limits::kExpandedVertices.
Contours outline_of(const Part& part);

struct Viewer {
    Vec2 from;
    std::optional<double> radius;
    std::vector<std::string> blockers;  // layer globs; empty: all
};

struct SceneDrawing {
    Overlays wanted;                    // which of pieces, cells and contacts to work out
    ContactOptions search;              // for the cells and the contacts
    std::optional<Viewer> viewer = {};  // stands in every space
};

// The cells of the index that find_contacts() builds over these shapes.
template <int D>
std::vector<Bounds<D>> index_cells(const World<D>& world, std::span<const std::uint32_t> shapes,
                                   const ContactOptions& search) {
    const LayerFilter filter(world.labels, world.settings.ignore, search.between);
    std::vector<Bounds<D>> boxes;
    for (const std::uint32_t shape : shapes) {
        if (filter.involves(shape)) boxes.push_back(world.bodies.bounds()[shape]);
    }
    return make_index<D>({boxes, std::max(world.settings.tolerance, search.margin) / 2}, search.index)->cells();
}

// Adds a panel for each space of `scene`, in order of first use, with the space's shapes as its figures, in scene
// order. `world` was made from `scene`. Throws Error past a limit.
void draw_scene(Picture& picture, const Scene& scene, const World<2>& world, const SceneDrawing& drawing);

}  // namespace collide
