// A rule's path to the image or the model that a shape stands for.
#pragma once

#include <string>

#include "scene/scene.hpp"

namespace collide {

struct FilePattern {
    std::string text;    // with {file}, {name}, {id} and {space} to fill in; empty if the rule has none
    std::string folder;  // the suite's

    // `asset` is the path of the file that holds the shape.
    std::string filled(const std::string& asset, const Shape& shape) const;

    // Where the filled path starts.
    std::string start(const std::string& asset) const;
};

}  // namespace collide
