// A short path for the shapes that fill large scenes, which the general reader takes half again as long to check: 2D
// circles, rects, boxes and polygons with an id, a layer and a placement, in any order and spacing. It refuses all
// else, faults included, and leaves that to ShapeReader.
#pragma once

#include <string_view>

#include "readers/native/shape_reader.hpp"

namespace collide {

class PlainShapeReader {
public:
    explicit PlainShapeReader(ShapeReader& general) : general_(general) {}

    // `json` starts with item `index` of a scene's list. `shape` is left alone unless the result is true.
    bool read(std::string_view json, std::size_t index, Shape& shape);

private:
    ShapeReader& general_;
    Ring points_;
};

}  // namespace collide
