#include "jobs/bake_scene.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "bake/split.hpp"
#include "jobs/file_names.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "writers/engines/targets.hpp"

namespace collide {
namespace {

// Diagnostics keep to world coordinates, where the editor shows the shapes.
BakedScene bake_about_origin(const Scene& scene, const BakeOptions& options) {
    if (options.origin == Origin::world) return {bake(scene, options)};
    const MovedScene moved = move_to_origin(scene, options);
    BakedScene result{bake(moved.scene, options)};
    const auto move_back = [&](Diagnostic& diagnostic) {
        const auto origin = moved.origins.find(diagnostic.shape);
        if (origin == moved.origins.end() || diagnostic.position.size() != 2) return;
        diagnostic.position = {diagnostic.position[0] + origin->second.x, diagnostic.position[1] + origin->second.y};
    };
    std::ranges::for_each(std::span(result.baked.scene.warnings).subspan(scene.warnings.size()), move_back);
    std::ranges::for_each(result.baked.rejections, move_back);
    const auto differ = [](const auto& a, const auto& b) { return a.second != b.second; };
    if (!moved.origins.empty() && std::ranges::adjacent_find(moved.origins, differ) == moved.origins.end())
        result.origin = moved.origins.begin()->second;
    return result;
}

// What is empty, or not where its value would have the user look.
void explain_names(const Scene& scene, const std::string& key, std::span<BakedSplit> splits,
                   std::string_view extension) {
    const auto note = [&](BakedSplit& split, std::string message) {
        split.result.baked.scene.warnings.push_back({Severity::note, "split-name", std::move(message), scene.name});
    };
    for (BakedSplit& split : splits) {
        if (split.result.baked.scene.shapes.empty())
            note(split, fmt::format(R"("{}" has no shapes, so {} holds none)", split.value, split.file_name));
        if (split.value.empty()) {
            note(split, fmt::format("the shapes that have no \"{}\" go to {}", key, split.file_name));
        } else if (split.file_name != split.value + std::string(extension)) {
            note(split,
                 fmt::format(R"("{}" is no safe name for a file, so it goes to {})", split.value, split.file_name));
        }
    }
}

BakedScene bake_file(const Scene& scene, const BakeOptions& options, FunctionRef<bool(const Diagnostics&)> accept) {
    const Stopwatch clock;
    BakedScene result = bake_about_origin(scene, options);
    result.bake_ms = clock.elapsed_ms();
    if (accept(result.baked.scene.warnings)) result.file = baked_file(result.baked, options);
    return result;
}

}  // namespace

BakedScene bake_scene(const Scene& scene, const BakeOptions& options, FunctionRef<bool(const Diagnostics&)> accept) {
    BakedScene result = bake_file(scene, options, accept);
    if (options.target.is_engine()) result.default_walls = find_default_walls(scene);
    return result;
}

std::vector<BakedSplit> bake_splits(const Scene& scene, const std::string& key, const BakeOptions& options) {
    const std::vector<SceneSplit> scenes = split_scene(scene, key);
    std::vector<std::string> values;
    values.reserve(scenes.size());
    for (const SceneSplit& split : scenes) values.push_back(split.value);
    const std::vector<std::string> names = file_names_for(values);
    const std::string extension(baked_extension(options.target));
    std::vector<BakedSplit> splits(scenes.size());
    parallel_for(splits.size(), [&](std::size_t i) {
        const Stopwatch clock;
        splits[i] = {values[i], names[i] + extension,
                     bake_file(scenes[i].scene, options, [](const Diagnostics&) { return true; })};
        splits[i].write_ms = clock.elapsed_ms() - splits[i].result.bake_ms;
    });
    explain_names(scene, key, splits, extension);
    // What a layer seems to be for depends on the others.
    if (options.target.is_engine() && !splits.empty()) splits[0].result.default_walls = find_default_walls(scene);
    return splits;
}

std::optional<Diagnostic> find_unused_key(const Scene& scene, const std::string& key,
                                          std::span<const BakedSplit> splits) {
    if (std::ranges::any_of(splits, [](const BakedSplit& split) { return !split.value.empty(); })) return std::nullopt;
    const std::string message =
        scene.shapes.empty() ? "there are no shapes to split" : fmt::format("no shape has a \"{}\" to split by", key);
    return Diagnostic{Severity::error, "no-split-value", message, scene.name};
}

}  // namespace collide
