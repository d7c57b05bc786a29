// What a first suite should guard of a Godot scene or resource.
#pragma once

#include <memory>

#include "suite/starter/survey.hpp"

namespace collide {

// A scene is an asset even with no shapes, and a resource only with some. Throws Error.
void survey_godot_file(Asset& asset, const std::shared_ptr<godot::FileCache>& files);

}  // namespace collide
