#include "suite/godot_survey.hpp"

#include <algorithm>
#include <map>

#include "readers/context.hpp"
#include "readers/godot/file_cache.hpp"
#include "rules/lint/lint.hpp"
#include "rules/snapshot/snapshot.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"

namespace collide {
namespace {

bool changes_when_played(const Snapshot& snapshot) {
    std::map<std::string_view, std::size_t> counts;  // by space; the default one has what is enabled as saved
    for (const SnapshotShape& shape : snapshot.shapes) {
        if (!shape.marker && shape.space != "disabled") ++counts[shape.space];
    }
    const std::size_t enabled = counts[""];
    const auto differs = [&](const SnapshotShape& posed) {
        const SnapshotShape* saved = find_shape(snapshot, std::string_view(posed.id).substr(0, posed.id.find('@')));
        if (saved == &posed || posed.marker) return false;
        return saved == nullptr || saved->space == "disabled" || counts[posed.space] != enabled ||
               saved->physics != posed.physics || saved->world_shape != posed.world_shape;
    };
    return std::any_of(snapshot.shapes.begin(), snapshot.shapes.end(), differs);
}

// A scene whose animations cannot be played in full is still worth guarding as it was saved.
std::unique_ptr<const PreparedScene> animated_scene(const std::string& path, ReadOptions options,
                                                    const Scene& saved) try {
    if (saved.shapes.empty() || saved.shapes.size() > limits::kStarterAnimatedShapes) return nullptr;
    options.animations = {"*"};
    std::unique_ptr<const PreparedScene> played = PreparedScene::prepare(read_scene(path, options));
    if (played->scene().shapes.size() == saved.shapes.size()) return nullptr;
    return changes_when_played(take_snapshot(*played)) ? std::move(played) : nullptr;
} catch (const Error&) {
    return nullptr;
}

void survey_godot_file(GodotFile& result, const std::string& path, const std::shared_ptr<godot::FileCache>& files) try {
    ReadOptions options;
    options.godot_files = files;
    Scene scene = read_scene(path, options);
    result.has_shapes = !scene.shapes.empty();
    std::unique_ptr<const PreparedScene> asset = animated_scene(path, options, scene);
    result.is_animated = asset != nullptr;
    if (!asset) asset = PreparedScene::prepare(std::move(scene));
    if (result.has_shapes) result.findings = lint(*asset, {.godot_files = files});
} catch (const Error& error) {
    result.failure = error.diagnostic();
}

}  // namespace

GodotSurvey survey_godot(const std::string& folder, const std::string& suite_folder) {
    const auto found = [&](std::string_view glob) {
        std::vector<std::string> files = find_files(folder, glob);
        for (std::string& file : files) file = path_within(suite_folder, path_from(folder, file));
        return files;
    };
    const auto beside = [](const std::string& file) { return escaped_glob(file.substr(0, file.rfind('/') + 1)); };
    const std::vector<std::string> files = found("**/*.{tscn,tres}");
    GodotSurvey survey{beside(path_within(suite_folder, path_from(folder, "any"))) + "**/*.tscn"};
    const auto ignore = [&](const std::string& glob) {
        const auto is_in_it = [&](const std::string& file) { return path_matches(glob, file); };
        // An add-on's own repository has nothing else.
        if (std::any_of(files.begin(), files.end(), is_in_it) && !std::all_of(files.begin(), files.end(), is_in_it))
            survey.ignored.push_back(glob);
    };
    for (const std::string& file : found("**/project.godot")) {
        survey.projects.push_back(beside(file) + "**");
        ignore(beside(file) + "addons/**");
    }
    for (const std::string& file : found("**/.gdignore")) ignore(beside(file) + "**");
    ignore("**/node_modules/**");
    for (const std::string& file : files) {
        if (!is_excluded(survey.ignored, file)) survey.files.push_back({file});
    }
    const auto cache = std::make_shared<godot::FileCache>();
    parallel_for(survey.files.size(), [&](std::size_t i) {
        survey_godot_file(survey.files[i], path_from(suite_folder, survey.files[i].file), cache);
    });
    std::erase_if(survey.files,
                  [](const GodotFile& one) { return one.file.ends_with(".tres") && !one.has_shapes && !one.failure; });
    return survey;
}

}  // namespace collide
