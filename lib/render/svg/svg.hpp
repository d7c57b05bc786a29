// A picture as one SVG file: title, panels with rulers, and a legend. It uses no script, style sheet or outside file.
#pragma once

#include "render/picture.hpp"
#include "support/parallel.hpp"

namespace collide {

void write_svg(const Picture& picture, Sink sink);

}  // namespace collide
