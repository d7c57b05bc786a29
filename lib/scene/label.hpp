// What people know a shape by, where its id is a number: for messages and pictures.
#pragma once

#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace collide {

// Its class and name on one short line: `warp "Cave door"`, `warp` or `"Cave door"`. Empty if it has neither, or if
// its id says as much.
std::string label_of(std::string_view id, const ShapeAttributes& attributes);

// Its id and label, as a message gives them.
std::string describe_shape(const Shape& shape);

}  // namespace collide
