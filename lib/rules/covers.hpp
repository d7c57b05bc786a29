// Measures shapes of a scene against others of it. One huge shape often lies under thousands of small ones, so it is
// prepared once, and only its part near each of them is united with their other neighbours.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "rules/overhang.hpp"
#include "rules/prepared_scene.hpp"

namespace collide {

// Shapes are named by their indices in the scene. Use one for each thread.
class Covers {
public:
    // Keeps a reference to `scene`.
    explicit Covers(const Scene& scene) : scene_(scene) {}

    const WorldShape& world_shape(std::uint32_t shape);

    // Of the union of `shapes`, which must not be empty.
    std::shared_ptr<const Cover> cover_of(const ShapeIndices& shapes);

    // As overhang_beyond.
    std::optional<Overhang> overhang(const WorldShape& inner, const ShapeIndices& outer, double allowed);

    // Whether there is none. Quicker, since one vertex outside settles it.
    bool covers(const ShapeIndices& outer, const WorldShape& inner, double allowed);

private:
    struct Known {
        WorldShape world_shape;
        bool is_large = false;
        std::shared_ptr<const Cover> cover = {};  // kept only if it is large
    };

    Known& known(std::uint32_t shape);
    bool has_vertex_outside(const WorldShape& inner, const ShapeIndices& outer, double allowed);

    // Of the union, but true only within `reach` of `inner`. Nothing if cropping would save no work.
    std::optional<Cover> cover_near(const WorldShape& inner, const ShapeIndices& outer, double reach);

    const Scene& scene_;
    std::map<std::uint32_t, Known> known_;
};

}  // namespace collide
