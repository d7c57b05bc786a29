// One scene as the bytes of a target's file, or of several.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bake/bake.hpp"
#include "rules/guess/default_walls.hpp"
#include "support/function_ref.hpp"

namespace collide {

struct BakedScene {
    Baked baked;
    double bake_ms = 0;
    std::optional<std::string> file;  // none if its warnings were not accepted
    std::optional<Vec2> origin = {};  // in the world, if all its shapes were moved from one place
    DefaultWalls default_walls = {};  // when the target is an engine; the first split has those of all
};

BakedScene bake_scene(const Scene& scene, const BakeOptions& options, FunctionRef<bool(const Diagnostics&)> accept);

struct BakedSplit {
    std::string value;      // empty for the shapes that have none
    std::string file_name;  // with its extension
    BakedScene result;
    double write_ms = 0;
};

// One for each value of `key`, as split_scene says. They bake in parallel, and their warnings say what has a name other
// than its value.
std::vector<BakedSplit> bake_splits(const Scene& scene, const std::string& key, const BakeOptions& options);

// Says that no shape of `scene` has a value for `key`, if so.
std::optional<Diagnostic> find_unused_key(const Scene& scene, const std::string& key,
                                          std::span<const BakedSplit> splits);

}  // namespace collide
