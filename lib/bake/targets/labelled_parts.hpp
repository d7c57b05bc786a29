// A game tells the parts of a Matter body apart by their labels, so parts with different labels must not be united.
#pragma once

#include <memory>
#include <optional>

#include "scene/scene.hpp"

namespace collide {

// `scene`, with each compound whose property `part_labels` has a label for each part split into a shape for each label.
// The first keeps the id. Nothing if there is no such compound.
std::optional<Scene> split_by_part_labels(const Scene& scene);

// For a shape that has been cut anew, whose parts the labels no longer describe.
std::shared_ptr<const ShapeAttributes> without_part_labels(std::shared_ptr<const ShapeAttributes> attributes);

}  // namespace collide
