#include "suite/starter/godot_survey.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "rules/snapshot/snapshot.hpp"
#include "scene/limits.hpp"
#include "scene/roles.hpp"
#include "scene/what.hpp"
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
bool is_animated(const std::string& path, ReadOptions options, const Scene& saved) try {
    if (saved.shapes.empty() || saved.shapes.size() > limits::kStarterAnimatedShapes) return false;
    options.animations = {"*"};
    const std::unique_ptr<const PreparedScene> played = PreparedScene::prepare(read_scene(path, options));
    return played->scene().shapes.size() != saved.shapes.size() && changes_when_played(take_snapshot(*played));
} catch (const Error&) {
    return false;
}

// A player is a moving body, and a pickup an area, that is named as one or comes from a scene that is.
Sample sample_of_body(const ShapeAttributes& attributes, const std::set<std::string>& solid_scenes) {
    const auto text = [&](std::string_view key) { return shown_value(value_of_key(key, {}, attributes)); };
    const Role role = role_of(attributes);
    const std::string type = text("class");
    const bool moves =
        type.starts_with("CharacterBody") || type.starts_with("KinematicBody") || type.starts_with("RigidBody");
    const auto fits = [&](std::optional<Meaning> meaning) {
        return role == Role::sensor ? meaning == Meaning::pickup : moves && meaning == Meaning::spawn;
    };
    Sample sample{attributes, {role}};
    const std::string source = text("scene");
    // A chest's area lies around its own solid body.
    const bool is_prop = role == Role::sensor && solid_scenes.contains(source);
    if (const std::optional<Meaning> meaning = meaning_of(stem_of(source, "")); fits(meaning) && !is_prop) {
        sample.guess.meaning = meaning;
        sample.whats = {"scene=" + literal_term(source), "scene=" + literal_term(source) + "+class=" + type};
    } else if (const std::optional<Meaning> named = meaning_of(text("name")); fits(named)) {
        sample.guess.meaning = named;
        sample.whats = {"name=" + literal_term(text("name")) + "+class=" + type};
    } else {
        // It only has to keep those from being too broad.
        sample.whats = {"scene=" + literal_term(source) + "+class=" + type};
    }
    return sample;
}

}  // namespace

void survey_godot_file(Asset& asset, const std::shared_ptr<godot::FileCache>& files) {
    asset.read.godot_files = files;
    const Scene scene = read_scene(asset.path, asset.read);
    if (scene.shapes.empty() && !asset.file.ends_with(".tscn")) return;
    asset.kind = is_animated(asset.path, asset.read, scene) ? AssetKind::animated : AssetKind::godot;
    if (asset.kind == AssetKind::animated) asset.read.animations = {"*"};
    if (asset.kind == AssetKind::animated || scene.settings.dimensions != 2) return;
    Samples all;
    all.reserve(scene.shapes.size());
    std::set<std::string> solid_scenes;
    for (const Shape& shape : scene.shapes) {
        if (role_of(shape.attributes()) == Role::solid)
            solid_scenes.insert(shown_value(value_of_key("scene", {}, shape.attributes())));
    }
    for (const Shape& shape : scene.shapes) all.push_back(sample_of_body(shape.attributes(), solid_scenes));
    add_samples(asset.samples, all);
}

}  // namespace collide
