// Between the installed headers in collide/ and the rest of the library, whose names may change.
#pragma once

#include <span>

#include "api/collide/collide.hpp"
#include "bake/options.hpp"
#include "scene/scene.hpp"

namespace collide::api {

struct Scene::Data {
    collide::Scene scene;
    std::vector<double> deviations;  // for each shape, once baked
};

struct Access {
    static const collide::Scene& inner(const Scene& scene) { return scene.data_->scene; }
    static Scene outer(collide::Scene scene, std::vector<double> deviations = {});

    // Throws unless the probe has this many dimensions.
    static const Part& part(const Probe& probe, int dimensions);
};

collide::Target inner_target(Target target);

Diagnostic outer_diagnostic(const collide::Diagnostic& diagnostic);
std::vector<Diagnostic> outer_diagnostics(const Diagnostics& diagnostics);

// Runs `work`, and turns an inner Error into the installed one.
template <class Work>
auto guarded(const Work& work) {
    try {
        return work();
    } catch (const collide::Error& error) {
        throw Error(error.what(), outer_diagnostic(error.diagnostic()));
    }
}

// Throws unless `value` is from 0 to limits::kCoordinate.
double checked_length(double value, std::string_view name);

template <int D>
Vector outer_vector(Vec<D> vector) {
    return {vector.x, vector.y, D == 3 ? vector[D - 1] : 0};
}

template <int D>
std::vector<Vector> outer_vectors(std::span<const Vec<D>> vectors) {
    std::vector<Vector> outer;
    outer.reserve(vectors.size());
    for (const Vec<D> vector : vectors) outer.push_back(outer_vector(vector));
    return outer;
}

}  // namespace collide::api
