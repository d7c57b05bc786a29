// A scene made ready for contacts and queries. It keeps nothing of the Scene, which may then be released.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "world/bodies_3d.hpp"
#include "world/labels.hpp"

namespace collide {

template <int D>
struct World {
    std::string name;
    SceneSettings settings;
    Diagnostics warnings;  // the reader's, then those about geometry
    Labels labels;
    Bodies<D> bodies;             // in scene order
    std::vector<Vec<D>> motions;  // empty if nothing moves

    // The scene must have D dimensions. Throws Error past a limit.
    explicit World(const Scene& scene)
        : name(scene.name),
          settings(scene.settings),
          warnings(scene.warnings),
          labels(scene.shapes),
          bodies(scene, warnings) {
        if (!labels.any_motion()) return;
        motions.resize(scene.shapes.size());
        for (std::size_t i = 0; i < motions.size(); ++i) {
            for (int axis = 0; axis < D; ++axis) motions[i][axis] = scene.shapes[i].attributes().motion[axis];
        }
    }

    std::size_t size() const { return labels.size(); }
};

// Calls `use(dimension)` with the scene's dimension as a std::integral_constant.
template <class Use>
decltype(auto) with_dimension(const Scene& scene, const Use& use) {
    if (scene.settings.dimensions == 3) return use(std::integral_constant<int, 3>{});
    return use(std::integral_constant<int, 2>{});
}

}  // namespace collide
