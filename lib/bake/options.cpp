#include "bake/options.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "bake/box2d_rules.hpp"
#include "scene/limits.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::array<std::string_view, 6> kFitNames{"", "aabb", "obb", "circle", "hull", "sphere"};
constexpr std::array<std::string_view, 3> kOriginNames{"world", "level", "bottom-left"};

}  // namespace

std::size_t index_of_name(std::span<const std::string_view> names, std::string_view name, std::string_view kind) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
        throw Error("usage", fmt::format("unknown {} \"{}\"{}", kind, name, did_you_mean(name, names)));
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<std::string> fit_names() {
    return {kFitNames.begin() + 1, kFitNames.end()};
}

Fit fit_named(std::string_view name) {
    return static_cast<Fit>(index_of_name(kFitNames, name, "fit"));
}

std::vector<std::string> origin_names() {
    return {kOriginNames.begin(), kOriginNames.end()};
}

Origin origin_named(std::string_view name) {
    return static_cast<Origin>(index_of_name(kOriginNames, name, "origin"));
}

ConvexTolerance convex_tolerance_named(std::string_view text) {
    ConvexTolerance result{0, text.ends_with('%')};
    if (!parse_decimal(text.substr(0, text.size() - (result.is_share ? 1 : 0)), result.amount) || !(result.amount > 0))
        throw Error("usage", fmt::format("--convex expects a distance above 0, such as 0.05 or 2%, not \"{}\"", text));
    if (result.is_share) result.amount /= 100;
    return result;
}

YAxis engine_y_axis(const BakeOptions& options) {
    return options.y_axis.value_or(options.target.y_axis);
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
    require(!options.convex || (options.convex->amount > 0 && is_distance(options.convex->amount)),
            "--convex expects a distance above 0 and at most 1e12");
    require(!options.convex || options.fit == Fit::none, "expected --convex or --fit, not both");
    require(!options.convex || options.max_vertices != 3, "with --convex, --max-vertices expects 4 or more");
    require(options.max_pieces != 0U, "--max-pieces expects 1 or more");
    require(!options.keep_open || options.convex, "--keep-open needs --convex D");
    require(!options.max_pieces || options.convex, "--max-pieces needs --convex D, the distance to aim for");
    const Target& target = options.target;
    require(!options.y_axis || target.is_engine(), "--y-axis needs an engine as --target");
    require(!options.naming || target.named_colliders, "--naming needs --target glb");
    if (target.box2d_limits && options.max_vertices > kBox2dMostVertices) {
        throw Error("usage",
                    fmt::format("--max-vertices expects at most {} with --target {}, which is all that Box2D allows",
                                kBox2dMostVertices, target.name));
    }
    if (options.chains && !target.has_chains) {
        throw Error("usage", fmt::format("--chains cannot be used with --target {}: {} has no chains", target.name,
                                         target.engine));
    }
    if (target.rectangles_only &&
        (options.method == PartitionMethod::triangles || options.max_vertices == 3 || options.simplify > 0)) {
        throw Error("usage", fmt::format("--target {} holds only rectangles, so --triangles, --max-vertices 3 and "
                                         "--simplify do not apply",
                                         target.name));
    }
    require(!options.chains || (options.method == PartitionMethod::fewest && options.max_vertices == 0),
            "--chains writes outlines, so --fast, --triangles and --max-vertices do not apply");
}

}  // namespace collide
