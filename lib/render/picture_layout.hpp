// Where each panel of a picture goes on its sheet, in pixels with y down.
//
// All panels have one scale and flow in rows. Panels that cover much the same region also
// get one frame, so that a shape that moves between them is seen to move.
#pragma once

#include <vector>

#include "render/picture.hpp"

namespace collide {

struct PanelPlace {
    Bounds2 box;       // on the sheet; its caption goes above, its rulers to the left and below
    Vec2 centre;       // the scene point at the middle of the box
    Vec2 scale{1, 1};  // pixels for each unit; y is negative where the scene's points up

    Vec2 to_sheet(Vec2 point) const { return box.centre() + scaled(point - centre, scale); }
    Vec2 to_scene(Vec2 pixel) const {
        return centre + Vec2{(pixel.x - box.centre().x) / scale.x, (pixel.y - box.centre().y) / scale.y};
    }
};

struct Layout {
    std::vector<PanelPlace> panels;
    Vec2 size;
    double typical_figure = 0;  // pixels across the median figure; 0 if there are only dots
};

// Pixels to the left of the first panel, and to the right of the last.
inline constexpr double kRulerWidth = 52;
inline constexpr double kSheetMargin = 20;

// The bounds of all that the panel draws.
Bounds2 panel_content(const Panel& panel, const Overlays& show);

Layout lay_out(const Picture& picture);

}  // namespace collide
