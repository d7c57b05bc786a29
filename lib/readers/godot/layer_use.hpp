// Which physics layers a whole project uses. Each file is looked at alone, so a layer counts even if every instance
// overrides it, and an override counts in both dimensions: a layer that is said to be unused is so in every scene.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace collide::godot {

class FileCache;

struct LayerUse {
    struct Bits {
        std::uint32_t layers = 0;  // that something is on
        std::uint32_t masks = 0;   // that something looks at
    };

    std::array<Bits, 2> by_dimensions;  // 2D, then 3D
    bool is_godot_3 = false;
};

// `folder` holds project.godot. Files that cannot be parsed are passed over.
LayerUse find_layer_use(const std::string& folder, FileCache& files);

}  // namespace collide::godot
