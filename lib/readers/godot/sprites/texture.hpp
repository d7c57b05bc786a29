// A texture as part of an image. Failures throw Error.
#pragma once

#include <optional>

#include "geometry/bounds.hpp"
#include "readers/godot/loader.hpp"
#include "readers/images/sprite.hpp"

namespace collide::godot {

// Lengths are in pixels from its top left corner.
struct Texture {
    std::shared_ptr<const AlphaImage> image;
    Vec2 size;
    Bounds2 shown;            // an atlas texture's margin is outside it
    Vec2 shift;               // from here to the same pixel of the image
    bool is_clipped = false;  // it is clear beyond `shown`; an image's edge is drawn out or repeated there
};

// Nothing for a null reference, or an atlas texture without an atlas.
std::optional<Texture> read_texture(const Field& reference, Loader& loader);

// `Rect2(x, y, width, height)`; all 0 if it is absent.
Bounds2 read_rect(const Field& field);

// The pixels in `part`, placed from its top left corner. Edges go to the nearest whole pixel.
std::optional<Cutout> cut_texture(const Texture& texture, const Bounds2& part);

}  // namespace collide::godot
