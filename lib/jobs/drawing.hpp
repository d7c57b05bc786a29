// Finds what a picture of a scene is to show, and has it drawn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/picture.hpp"
#include "world/contacts.hpp"

namespace collide {

struct Viewer {
    Vec2 from;
    std::optional<double> radius;
    std::vector<std::string> blockers;  // WHATs; empty: all
};

struct Traveller {
    Part shape;
    std::vector<std::string> blockers;  // WHATs; empty: the solids
    std::optional<Vec2> to = {};
};

struct SceneDrawing {
    Overlays wanted;                          // which of pieces, cells and contacts to work out
    ContactOptions search;                    // for the cells and the contacts
    std::optional<Viewer> viewer = {};        // stands in every space
    std::optional<Traveller> traveller = {};  // likewise
    bool for_page = false;                    // which also tells of what is picked, and shows sprites
};

// Adds the scene's panels to `picture`. `world` was made from `scene`. Throws Error past a limit.
template <int D>
void draw_scene(Picture& picture, const Scene& scene, const World<D>& world, const SceneDrawing& drawing);

}  // namespace collide
