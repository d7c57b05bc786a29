// What a bake must know about the file that it is for. The table of targets is writers/engines/targets.cpp.
#pragma once

#include <string_view>

#include "geometry/pieces.hpp"
#include "scene/scene.hpp"

namespace collide {

// By default, a scene file.
struct Target {
    std::string_view name = "scene";
    int dimensions = 0;  // of the scenes that it takes; 0: either

    // As messages name it. Only an engine gets bodies in its own terms, which the members below describe.
    std::string_view engine = {};
    YAxis y_axis = YAxis::down;
    bool in_metres = false;
    bool float32 = false;       // each body is rounded to it, about an origin of its own
    bool box2d_limits = false;  // see box2d_rules.hpp
    bool has_chains = true;
    bool rectangles_only = false;  // upright ones
    bool labelled_parts = false;   // see targets/labelled_parts.hpp
    bool named_colliders = false;  // it holds only meshes, whose names make them colliders

    // The word for a piece that the engine has no shape for, else null. A segment stands for every curve.
    const char* (*unsupported)(const Piece&) = [](const Piece& piece) {
        return piece.size() == 1 && piece.radius == 0 ? "point" : nullptr;
    };

    bool is_engine() const { return !engine.empty(); }
    bool takes_everything() const { return dimensions == 0 && !is_engine(); }
};

}  // namespace collide
