// A picture as one page that needs no other file and no network: the viewer in writers/viewer/, with the picture as
// its data.
#pragma once

#include "support/parallel.hpp"
#include "writers/picture.hpp"

namespace collide {

void write_html(const Picture& picture, Sink sink);

}  // namespace collide
