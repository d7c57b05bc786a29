// A shortcut for what large scenes are made of: circles, rects, boxes and polygons with an id, a layer, a position and
// a rotation, spelled in the ordinary way. It reads them straight from the text, which is much faster than parsing
// them first. It never reports anything: it gives up on whatever is unusual or wrong, and ShapeReader decides.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace collide {

class PlainShapeReader {
public:
    // How many bytes after the shape may be read.
    static constexpr std::size_t kOverrun = 16;

    // `json` starts with an object that JsonCursor has stepped over. If this gives up, `shape` is untouched; otherwise
    // it has all but its line, and an empty id if none was given.
    bool read(const char* json, Shape& shape);

private:
    const std::shared_ptr<const ShapeAttributes>& attributes_of(std::string_view layer);

    Ring points_;
    std::vector<std::shared_ptr<const ShapeAttributes>> layers_;
};

}  // namespace collide
