#include "bake/options.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "bake/box2d_rules.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::array<std::string_view, 6> kTargetNames{"scene", "box2d", "godot4", "godot3", "phaser", "obj"};
constexpr std::array<std::string_view, 6> kFitNames{"", "aabb", "obb", "circle", "hull", "sphere"};

std::size_t place_of_name(std::span<const std::string_view> names, std::string_view name, std::string_view kind) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
        throw Error("usage", fmt::format("unknown {} \"{}\"{}", kind, name, did_you_mean(name, names)));
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace

std::vector<std::string> target_names() {
    return {kTargetNames.begin(), kTargetNames.end()};
}

std::vector<std::string> fit_names() {
    return {kFitNames.begin() + 1, kFitNames.end()};
}

Target target_named(std::string_view name) {
    return static_cast<Target>(place_of_name(kTargetNames, name, "target"));
}

Fit fit_named(std::string_view name) {
    return static_cast<Fit>(place_of_name(kFitNames, name, "fit"));
}

std::string_view name_of(Target target) {
    return kTargetNames[static_cast<std::size_t>(target)];
}

YAxis engine_y_axis(const BakeOptions& options) {
    return options.y_axis.value_or(options.target == Target::box2d ? YAxis::up : YAxis::down);
}

void validate(const BakeOptions& options) {
    const auto require = [](bool holds, const char* message) {
        if (!holds) throw Error("usage", message);
    };
    const auto is_distance = [](double value) { return value >= 0 && value <= limits::kCoordinate; };
    require(options.max_vertices == 0 || options.max_vertices >= 3, "--max-vertices expects 3 or more");
    require(is_distance(options.weld) && is_distance(options.simplify), "--weld and --simplify expect 0 to 1e12");
    require(is_distance(options.pixels_per_meter) && is_distance(1 / options.pixels_per_meter),
            "--pixels-per-meter expects a number from 1e-12 to 1e12");
    require(options.keep_apart.empty() || options.merge, "--keep-apart needs --merge");
    require(!options.y_axis || (options.target != Target::scene && options.target != Target::obj),
            "--y-axis needs an engine as --target");
    require(options.target != Target::box2d || options.max_vertices <= kBox2dMostVertices,
            "--max-vertices expects at most 8 with --target box2d, which is all that Box2D allows");
    require(!options.chains || options.target != Target::phaser,
            "--chains cannot be used with --target phaser: Matter has no chains");
    require(!options.chains || (options.method == PartitionMethod::fewest && options.max_vertices == 0),
            "--chains writes outlines, so --fast, --triangles and --max-vertices do not apply");
}

}  // namespace collide
