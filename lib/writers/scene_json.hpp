// Scenes as JSON that reads back exactly. Each shape and prototype takes one line, except that a tilemap's rows stand
// one under another. Defaults are left out.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "support/parallel.hpp"

namespace collide {

// `sources`, if given, has an entry for each shape; one that is not empty is written as that shape's `sources`.
void write_scene_json(const Scene& scene, Sink sink, std::span<const std::vector<std::string>> sources = {});

std::string scene_json(const Scene& scene, std::span<const std::vector<std::string>> sources = {});

}  // namespace collide
