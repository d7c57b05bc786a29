// Level collision data: merged, convex and ready for an engine. Failures throw Error.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "bake/3d/body_3d.hpp"
#include "bake/body.hpp"
#include "bake/options.hpp"
#include "bake/roles/marker.hpp"

namespace collide {

struct Baked {
    // Each shape is a compound of parts in world coordinates. The warnings are the input's, then the bake's own.
    Scene scene;
    std::vector<ShapeReport> reports;               // one for each shape of `scene`
    std::vector<std::vector<std::string>> sources;  // the same, when merging: the ids of its members
    std::vector<EngineBody> bodies;                 // the same, when the target is an engine
    Diagnostics rejections;                         // what the target cannot hold, which is left out
    double partition_ms = 0;                        // summed over threads
    std::vector<EngineMarker> markers;              // when the target is an engine; their bodies are empty
    std::vector<EngineBody3> bodies_3d;             // in place of `bodies` and `markers`
    std::set<std::string> kept_apart_by;            // the items of `keep_apart` that match a shape or a property
};

// Shapes bake in parallel.
Baked bake(const Scene& scene, const BakeOptions& options = {});

// The shape's report, with its pieces counted.
ShapeReport finished_report(const BakedShape& baked);

// Sums, and the greatest of `most_vertices` and `deviation`.
ShapeReport total_of(const std::vector<ShapeReport>& reports);

struct ShapeVerdict {
    ShapeReport report;
    Diagnostics rejections;  // with positions, but no file or shape
};

// What baking one 2D part on its own would give: its piece counts, and what the target would reject.
ShapeVerdict judge_part(const Part& part, const BakeOptions& options = {}, Role role = Role::solid);

}  // namespace collide
