// What a bake is asked to do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decompose/2d/partition.hpp"
#include "scene/scene.hpp"

namespace collide {

enum class Target : std::uint8_t { scene, box2d, godot4, godot3, phaser, obj };
enum class Fit : std::uint8_t { none, aabb, obb, circle, hull, sphere };

// Distances are in scene units.
struct BakeOptions {
    PartitionMethod method = PartitionMethod::fewest;
    unsigned max_vertices = 0;  // 0: as many as the target allows
    Fit fit = Fit::none;
    bool merge = false;
    std::vector<std::string> keep_apart;  // globs of property names that keep shapes apart, as physics does
    double weld = 0;
    double simplify = 0;
    bool chains = false;  // outlines in place of pieces

    Target target = Target::scene;
    double pixels_per_meter = 32;  // for Box2D
    std::optional<YAxis> y_axis;   // of an engine's file; by default up for Box2D and down for the others
};

// The names that the command line uses. Unknown names throw Error with the code `usage`.
std::vector<std::string> target_names();
std::vector<std::string> fit_names();
Target target_named(std::string_view name);
Fit fit_named(std::string_view name);  // empty: none
std::string_view name_of(Target target);

YAxis engine_y_axis(const BakeOptions& options);

// Throws Error with the code `usage` if the options contradict one another.
void validate(const BakeOptions& options);

}  // namespace collide
