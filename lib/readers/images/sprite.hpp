// The pixels that stand behind a shape, for holding a hitbox against its picture.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "readers/images/image.hpp"

namespace collide {

// Part of an image, placed in a scene.
struct Cutout {
    std::shared_ptr<const AlphaImage> image;
    PixelRect rect;       // whoever uses it checks that the image contains it
    Transform transform;  // from pixels, counted from the top left corner of `rect`
};

struct Sprite {
    std::string name;             // for messages; the shapes of a space whose sprites have one name are one hitbox
    std::vector<Cutout> cutouts;  // their union; none if the shape has no sprite
    bool is_the_shape = false;    // the shape was traced from it, so comparing them would test nothing
};

// Throws Error if the shape's sprite cannot be read.
using SpriteFinder = std::function<Sprite(const Shape&)>;

// The frame that a shape's space numbers, among `frames`. Throws Error if it numbers none.
std::uint32_t frame_of(const Shape& shape, std::size_t frames, const std::string& file);

// The finder for the shapes that the file `source.name` gives; empty if it does not say where their pixels are. A
// format supplies it through its row in formats.cpp. It may refer to `source`, but not to the file's bytes.
SpriteFinder own_sprites(const Source& source);

}  // namespace collide
