// A reader makes one shape of a layer's like tiles. Markers, and tiles that are kept apart, need one for each cell.
#pragma once

#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace collide {

// `scene`, with a shape for each cell of the tiles that are markers or `apart`, which has a flag for each shape and is
// kept in step. A cell is `ID/COLUMN,ROW`, counted from (0, 0), or `ID/X,Y` if its map is not orthogonal. Nothing if
// there are no such tiles. Throws Error past limits::kGeneratedShapes.
std::optional<Scene> split_into_cells(const Scene& scene, std::vector<bool>& apart);

}  // namespace collide
