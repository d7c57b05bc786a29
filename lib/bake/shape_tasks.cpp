#include "bake/shape_tasks.hpp"

#include "support/parallel.hpp"

namespace collide {

void about_shape(const Scene& scene, std::size_t shape, FunctionRef<void()> task) {
    try {
        task();
    } catch (const Error& error) {
        throw Error(about_shape(scene, scene.shapes[shape], error.diagnostic()));
    }
}

void for_each_shape(const Scene& scene, FunctionRef<void(std::size_t)> task) {
    parallel_for(scene.shapes.size(), [&](std::size_t i) { about_shape(scene, i, [&] { task(i); }); });
}

void require_expansion_within_limit(const Scene& scene, CutCache& cache) {
    double vertices = 0;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        vertices += cache.expanded_size(scene.shapes[i].part);
        about_shape(scene, i, [&] { require_expansion_within_limit(vertices); });
    }
}

}  // namespace collide
