// What a bake is asked to do.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bake/target.hpp"
#include "decompose/2d/partition.hpp"

namespace collide {

enum class Fit : std::uint8_t { none, aabb, obb, circle, hull, sphere };

// Where (0, 0) is: as in the input, or at the top left or bottom left of a level.
enum class Origin : std::uint8_t { world, level, bottom_left };

// Whose importer a model's colliders are named for.
enum class Naming : std::uint8_t { godot, unreal };

// How far the hulls of a 3D shape may stray from it.
struct ConvexTolerance {
    double amount = 0;
    bool is_share = false;  // of the diagonal of the shape's bounds
};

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

    Target target = {};
    double pixels_per_meter = 32;       // for a target in metres
    std::optional<YAxis> y_axis;        // of an engine's file; by default the target's
    Origin origin = Origin::world;      // applied by bake_scene
    std::optional<Naming> naming = {};  // by default Godot's

    std::optional<ConvexTolerance> convex = {};  // 3D: replace each shape by convex hulls
    std::optional<unsigned> max_pieces = {};     // of those, for one shape
    bool keep_open = false;                      // they cover an open mesh as a sheet, with no caps

    // If set, hears from any thread what share of a scene's hulls is done.
    std::function<void(double)> progress = {};
};

// The names that the command line uses. Unknown names throw Error with the code `usage`.
std::vector<std::string> fit_names();
Fit fit_named(std::string_view name);  // empty: none
std::vector<std::string> origin_names();
Origin origin_named(std::string_view name);
ConvexTolerance convex_tolerance_named(std::string_view text);  // `0.05` or `2%`
std::size_t index_of_name(std::span<const std::string_view> names, std::string_view name, std::string_view kind);

YAxis engine_y_axis(const BakeOptions& options);

// Throws Error with the code `usage` if the options contradict one another.
void validate(const BakeOptions& options);

}  // namespace collide
