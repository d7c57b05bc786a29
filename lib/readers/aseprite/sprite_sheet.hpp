// Where the pixels of each frame of an Aseprite export are. Failures throw Error.
#pragma once

#include <string>
#include <vector>

#include "readers/png/png.hpp"

namespace collide {

struct SheetCell {
    PixelRect rect;  // in the image
    Vec2 position;   // of its corner on the untrimmed canvas, where slices are
};

struct SpriteSheet {
    std::string image;                           // as the file names it
    std::vector<std::vector<SheetCell>> frames;  // a sheet that is split by layers has a cell for each
};

SpriteSheet read_aseprite_sheet(const std::string& path);

}  // namespace collide
