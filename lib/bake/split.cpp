#include "bake/split.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "bake/shape_tasks.hpp"
#include "decompose/3d/cut.hpp"
#include "scene/levels.hpp"
#include "scene/limits.hpp"
#include "scene/what.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

std::set<std::string> split_values(const Scene& scene, const Shape& shape, const std::string& key,
                                   const LevelFinder& levels) {
    const Level* level = key == "level" ? levels.level_of(shape) : nullptr;
    if (level != nullptr && !level->name.empty()) return {level->name};
    const std::vector<std::string> texts = texts_of_key(key, shape.id, shape.attributes());
    std::set<std::string> values(texts.begin(), texts.end());
    values.erase("");
    if (values.size() <= limits::kSplitValues) return values.empty() ? std::set<std::string>{""} : values;
    const std::string message = fmt::format("--split expects at most {} values in one list", limits::kSplitValues);
    throw Error(about_shape(scene, shape, {Severity::error, "limit-exceeded", message}));
}

Vec2 corner_of(const Level& level, Origin origin, YAxis y_axis) {
    const bool at_low_y = (origin == Origin::level) == (y_axis == YAxis::down);
    return {level.bounds.min.x, at_low_y ? level.bounds.min.y : level.bounds.max.y};
}

}  // namespace

std::vector<SceneSplit> split_scene(const Scene& scene, const std::string& key) {
    // The limit is on the input, which its splits would each pass alone.
    CutCache cache;
    scene.settings.dimensions == 3 ? require_within_limit_3d(scene) : require_expansion_within_limit(scene, cache);

    const LevelFinder levels(scene);
    const Scene blank{scene.name, scene.settings, {}, {}, {}, {}, scene.project};
    std::vector<SceneSplit> splits;
    std::map<std::string, std::size_t> by_value;
    std::map<std::string_view, std::size_t> by_shape;
    std::set<std::pair<std::size_t, const Level*>> known_levels;
    const auto place_of = [&](const std::string& value) {
        const std::size_t place = by_value.try_emplace(value, splits.size()).first->second;
        if (place == limits::kSplitFiles) {
            throw Error("limit-exceeded",
                        fmt::format("--split expects at most {}", counted(limits::kSplitFiles, "value")), scene.name);
        }
        if (place == splits.size()) splits.push_back({value, blank});
        return place;
    };
    for (const Shape& shape : scene.shapes) {
        const Level* level = levels.level_of(shape);
        for (const std::string& value : split_values(scene, shape, key, levels)) {
            const std::size_t place = place_of(value);
            splits[place].scene.shapes.push_back(shape);
            if (level != nullptr && known_levels.emplace(place, level).second)
                splits[place].scene.levels.push_back(*level);
            if (!scene.warnings.empty()) by_shape.emplace(shape.id, place);
        }
    }
    // Or the file of a level that was emptied would keep its old shapes.
    for (const Level& level : scene.levels) {
        if (key != "level" || level.name.empty() || by_value.contains(level.name)) continue;
        const std::size_t place = place_of(level.name);
        splits[place].scene.levels.push_back(level);
    }
    for (const Diagnostic& warning : scene.warnings) {
        if (!splits.empty()) splits[by_shape[warning.shape]].scene.warnings.push_back(warning);
    }
    return splits;
}

MovedScene move_to_origin(const Scene& scene, const BakeOptions& options) {
    const std::string flag = "--origin " + origin_names()[static_cast<std::size_t>(options.origin)];
    if (scene.levels.empty())
        throw Error("no-level", flag + " expects a Tiled map or LDtk levels, which have bounds", scene.name);
    const LevelFinder levels(scene);
    MovedScene moved{scene, {}};
    std::map<std::string_view, const Level*> by_space;
    for (Shape& shape : moved.scene.shapes) {
        const Level* level = levels.level_of(shape);
        if (level == nullptr || level->bounds.empty()) {
            throw Error(
                about_shape(scene, shape, {Severity::error, "no-level", flag + " expects it to be in a level"}));
        }
        // An engine has no spaces to keep levels apart.
        const std::string_view space = options.target.is_engine() ? std::string_view() : shape.attributes().space;
        if (const Level* other = by_space.try_emplace(space, level).first->second; other != level) {
            throw Error("usage",
                        fmt::format(R"({} would put the levels "{}" and "{}" on each other; use --split level, )"
                                    "or choose one with --only level=NAME",
                                    flag, other->name, level->name),
                        scene.name);
        }
        const Vec2 corner = corner_of(*level, options.origin, scene.settings.y_axis);
        shape.part.placement.position -= corner;
        moved.origins.emplace(shape.id, corner);
    }
    return moved;
}

}  // namespace collide
