// Level collision data, as `collide bake` makes it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene.hpp"

namespace collide::api {

enum class Partition { fewest, fast, triangles };
enum class Fit { none, aabb, obb, circle, hull, sphere };
enum class Target { scene, box2d, godot4, godot3, phaser, obj, rects, lua, glb };
enum class Naming { godot, unreal };
enum class Origin { world, level, bottom_left };

// Each is the command-line option of the same name.
struct BakeOptions {
    Target target = Target::scene;
    Partition partition = Partition::fewest;
    unsigned max_vertices = 0;  // 0: as many as the target allows
    bool chains = false;
    bool merge = false;
    std::vector<std::string> keep_apart = {};
    double weld = 0;
    double simplify = 0;
    Fit fit = Fit::none;
    double pixels_per_meter = 32;
    std::optional<bool> y_up = {};  // in the engine; by default only for Box2D
    unsigned threads = 0;           // 0: one for each core
    Origin origin = Origin::world;
    std::optional<Naming> naming = {};
    std::string convex = {};  // such as "0.05" or "2%"
    std::optional<unsigned> max_pieces = {};
    bool keep_open = false;
};

struct Baked {
    Scene scene;                         // its pieces() are the baked ones, and its warnings() include the bake's
    std::string file;                    // in the target's format
    std::vector<Diagnostic> rejections;  // what the target cannot hold, which is left out
};

Baked bake(const Scene& scene, const BakeOptions& options = {});

struct BakedSplit {
    std::string value;      // empty for the shapes that have none
    std::string file_name;  // what the command calls it, which is safe on every system
    Baked baked;
};

// As `--split KEY`: one for each value. Throws if no shape has one.
std::vector<BakedSplit> bake_split(const Scene& scene, const std::string& key, const BakeOptions& options = {});

}  // namespace collide::api
