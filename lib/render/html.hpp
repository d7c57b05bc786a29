// A picture as one page that needs no other file and no network: the viewer in render/viewer/, with the picture as
// its data.
#pragma once

#include "render/picture.hpp"
#include "support/parallel.hpp"

namespace collide {

void write_html(const Picture& picture, Sink sink);

}  // namespace collide
