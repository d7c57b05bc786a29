// The spaces that are frames of an animation: Aseprite's frames, a sheet's, and Godot's key times.
#pragma once

#include <span>
#include <string>

#include "render/picture.hpp"

namespace collide {

// `2 · punch · 100 ms` or `swing · at 0.2 s`, from any shape of the space. Empty if the space is no frame.
std::string frame_caption(const ShapeAttributes& attributes);

// If any of one scene's panels is a frame, makes those that look from the same side show the same region.
void align_frames(std::span<Panel> panels);

}  // namespace collide
