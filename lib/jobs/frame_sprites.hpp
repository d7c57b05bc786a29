// Puts each frame's sprite behind its shapes, for a page.
#pragma once

#include <span>

#include "readers/read.hpp"
#include "render/picture.hpp"

namespace collide {

// `panels` are the picture's for `scene`, which was read with `options`. Returns a note if a sprite that the file names
// cannot be shown; the shapes are worth drawing without it.
Diagnostics add_frame_sprites(Picture& picture, std::span<Panel> panels, const Scene& scene,
                              const ReadOptions& options);

}  // namespace collide
