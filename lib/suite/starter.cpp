#include "suite/starter.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "bake/bake.hpp"
#include "json/writing.hpp"
#include "readers/context.hpp"
#include "readers/formats.hpp"
#include "readers/options.hpp"
#include "scene/limits.hpp"
#include "suite/godot_survey.hpp"
#include "suite/suite.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Conventions for solid tiles. One is taken where it makes a difference.
constexpr std::string_view kUsualSolids[] = {"property=collides",    "property=collide",  "property=collidable",
                                             "property=collision",   "property=solid",    "class=[Ss]olid",
                                             "layer=*[Cc]olli[ds]*", "layer=[Ss]olid*",   "layer=[Ww]all*",
                                             "layer=[Gg]round",      "layer=[Pp]latform*"};

// Conventions for the layers of an Aseprite file on which hitboxes are painted.
constexpr std::string_view kUsualPixels[] = {"*[Hh][Ii][Tt]*[Bb][Oo][Xx]*", "*[Hh][Uu][Rr][Tt]*[Bb][Oo][Xx]*", "[Hh]it",
                                             "[Hh]urt", "*[Cc]olli[ds]*"};

struct Surveyed {
    std::string file;  // from the suite's folder
    bool usable = false;
    std::optional<Diagnostic> failure;
    std::vector<std::string> solid;
    std::vector<std::string> pixels;
    std::set<std::string> layers;
    std::size_t most_pieces = 0;
    Findings findings;
};

// Properties and classes are deliberate, so the names of layers are tried only without them, and only where the
// layer has no shapes of its own.
std::vector<std::string> guess_solids(const std::string& path, const Scene& plain) {
    const auto misses = [&](std::string_view rule) {
        const Diagnostics warnings = read_scene(path, {.solid = {std::string(rule)}}).warnings;
        return std::any_of(warnings.begin(), warnings.end(),
                           [](const Diagnostic& one) { return one.code == "no-match"; });
    };
    std::vector<std::string> rules;
    // Only a file that has tiles complains of a rule that no name can match. Beside IntGrid cells, tiles are art.
    if (!misses("property=\n") || input_format_of(path) == "ldtk") return rules;
    for (const std::string_view text : kUsualSolids) {
        const SolidRule rule = parse_solid_rule(text);
        if (rule.by == SolidRule::By::layer) {
            if (!rules.empty() && !rules[0].starts_with("layer")) break;
            if (!select_shapes({.layers = {rule.pattern}}, plain).empty()) continue;
        }
        if (!misses(text)) rules.emplace_back(text);
    }
    return rules;
}

std::vector<std::string> guess_pixels(const std::string& path) {
    std::vector<std::string> globs;
    for (const std::string_view glob : kUsualPixels) {
        const Scene scene = read_scene(path, {.pixels = {std::string(glob)}});
        const auto is_painted = [](const Shape& shape) { return std::holds_alternative<Tilemap>(shape.part.geometry); };
        if (std::any_of(scene.shapes.begin(), scene.shapes.end(), is_painted)) globs.emplace_back(glob);
    }
    return globs;
}

// Other programs' JSON, and React's .tsx, are not worth a warning.
bool may_be_foreign(const std::string& file) {
    return file.ends_with(".json") || file.ends_with(".tsx") || file.ends_with(".obj");
}

Surveyed survey(const std::string& suite_folder, const std::string& file, bool takes_art) {
    Surveyed result{file};
    const std::string path = path_from(suite_folder, file);
    try {
        Scene scene = read_scene(path);
        result.solid = guess_solids(path, scene);
        if (file.ends_with(".aseprite") || file.ends_with(".ase")) {
            result.pixels = guess_pixels(path);
            const bool is_art = result.pixels.empty() && !select_shapes({.layers = {"visible"}}, scene).empty();
            if (is_art && !takes_art) return result;
        }
        if (!result.solid.empty() || !result.pixels.empty())
            scene = read_scene(path, {.solid = result.solid, .pixels = result.pixels});
        const std::unique_ptr<const PreparedScene> asset = PreparedScene::prepare(std::move(scene));
        for (const Shape& shape : asset->scene().shapes) {
            result.layers.insert(shape.attributes().layer);
            if (asset->dimensions() == 2)
                result.most_pieces = std::max(result.most_pieces, judge_part(shape.part).report.pieces);
        }
        result.findings = lint(*asset);
        result.usable = !result.layers.empty();
        if (asset->dimensions() != 2) result.most_pieces = SIZE_MAX;
    } catch (const Error& error) {
        if (!may_be_foreign(file) || error.diagnostic().file != path || !error.diagnostic().shape.empty()) {
            result.failure = error.diagnostic();
        }
    }
    return result;
}

std::string joined_with(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) text.append(&item == items.data() ? "" : separator).append(item);
    return text;
}

std::string quoted_list(std::vector<std::string> items) {
    for (std::string& item : items) item = json_string(item);
    return '[' + joined_with(items, ", ") + ']';
}

// A glob for ids and layers that matches only `name`.
std::string literal_name(std::string_view name) {
    std::string glob;
    for (const char c : name)
        glob.append(std::string_view("*?[\\").find(c) == std::string_view::npos ? "" : "\\").push_back(c);
    return json_string(glob);
}

using SurveyedGroup = std::vector<const Surveyed*>;

template <class Asset>
std::string starter_lint_rule(const std::vector<const Asset*>& group, std::string_view more_keys = {}) {
    std::vector<std::string> known;
    for (const Asset* asset : group) {
        for (const Finding& finding : asset->findings) {
            const std::string id = literal_name(finding.diagnostic.shape);
            known.push_back(
                fmt::format(R"({{"file": {}, "id": {}, "code": "{}"}})", json_string(escaped_glob(asset->file)),
                            finding.other.empty() ? id : fmt::format("[{}, {}]", id, literal_name(finding.other)),
                            finding.diagnostic.code));
        }
    }
    if (known.empty()) return fmt::format(R"({{"rule": "lint"{}}})", more_keys);
    return fmt::format("{{\"rule\": \"lint\"{}, \"except\": [\n          {}\n        ]}}", more_keys,
                       joined_with(known, ",\n          "));
}

std::vector<std::string> starter_rules(const SurveyedGroup& group) {
    constexpr std::size_t kLeastPieceLimit = 8;
    std::vector<std::string> rules{starter_lint_rule(group)};
    std::size_t pieces = 0;
    for (const Surveyed* asset : group) pieces = std::max(pieces, asset->most_pieces);
    if (pieces != SIZE_MAX) {
        rules.push_back(
            fmt::format(R"({{"rule": "max-pieces", "limit": {}}})", std::max(2 * pieces, kLeastPieceLimit)));
    }
    const std::size_t most = rules.size() + limits::kStarterLayerRules;
    for (const std::string& layer : group[0]->layers) {
        const auto has_it = [&](const Surveyed* asset) { return asset->layers.contains(layer); };
        if (layer == "default" || rules.size() == most || !std::all_of(group.begin(), group.end(), has_it)) continue;
        rules.push_back(fmt::format(R"({{"rule": "exists", "name": {}, "of": {{"layer": {}}}}})",
                                    json_string("has " + layer), literal_name(layer)));
    }
    return rules;
}

// `siblings` is every file that `glob` matches. Those in the group are named, or else the others, whichever is shorter.
std::string starter_test(const std::string& name, const std::string& glob, const SurveyedGroup& group,
                         const SurveyedGroup& siblings) {
    std::vector<std::string> members;
    std::vector<std::string> others;
    for (const Surveyed* asset : siblings) {
        (asset->usable && asset->solid == group[0]->solid && asset->pixels == group[0]->pixels ? members : others)
            .push_back(escaped_glob(asset->file));
    }
    const bool by_glob = others.size() < members.size();
    std::vector<std::string> lines{"\"name\": " + json_string(name),
                                   "\"files\": " + quoted_list(by_glob ? std::vector{glob} : members)};
    if (by_glob && !others.empty()) lines.push_back("\"exclude\": " + quoted_list(others));
    if (!group[0]->solid.empty()) lines.push_back("\"solid\": " + quoted_list(group[0]->solid));
    if (!group[0]->pixels.empty()) lines.push_back("\"pixels\": " + quoted_list(group[0]->pixels));
    lines.emplace_back(R"("snapshot": "snapshots/")");
    lines.push_back(fmt::format("\"rules\": [\n        {}\n      ]", joined_with(starter_rules(group), ",\n        ")));
    return fmt::format("{{\n      {}\n    }}", joined_with(lines, ",\n      "));
}

// One glob takes all scenes, so that a new one is guarded wherever it is saved, and a menu once it gets a shape.
std::vector<std::string> godot_tests(const GodotSurvey& survey) {
    std::vector<const GodotFile*> still;
    std::vector<const GodotFile*> animated;
    std::vector<std::string> files;
    std::vector<std::string> animated_files;
    std::vector<std::string> left_out = survey.ignored;
    for (const GodotFile& one : survey.files) {
        if (one.failure || one.is_animated) left_out.push_back(escaped_glob(one.file));
        if (one.failure) continue;
        (one.is_animated ? animated : still).push_back(&one);
        if (one.is_animated)
            animated_files.push_back(escaped_glob(one.file));
        else if (one.file.ends_with(".tres"))
            files.push_back(escaped_glob(one.file));
    }
    std::vector<std::string> tests;
    if (std::none_of(survey.files.begin(), survey.files.end(),
                     [](const GodotFile& one) { return one.has_shapes && !one.failure; }))
        return tests;
    const auto add = [&](std::vector<std::string> lines, const std::string& lint_rule) {
        lines.emplace_back(R"("snapshot": "snapshots/")");
        lines.push_back(fmt::format("\"rules\": [\n        {}\n      ]", lint_rule));
        tests.push_back(fmt::format("{{\n      {}\n    }}", joined_with(lines, ",\n      ")));
    };
    files.insert(files.begin(), survey.glob);
    std::vector<std::string> lines{R"("name": "scenes")", "\"files\": " + quoted_list(files), R"("allow_empty": true)"};
    if (!left_out.empty()) lines.push_back("\"exclude\": " + quoted_list(left_out));
    add(std::move(lines), starter_lint_rule(still, R"(, "allow_empty": true)"));
    if (!animated.empty()) {
        add({R"("name": "animated scenes")", "\"files\": " + quoted_list(animated_files), R"("animations": ["*"])"},
            starter_lint_rule(animated));
    }
    return tests;
}

Diagnostic left_out_warning(Diagnostic failure, const std::string& file) {
    failure.severity = Severity::warning;
    failure.message += fmt::format("; {} is left out of the suite", file);
    return failure;
}

// In a Godot project, pictures and models are art: what collides is in its scenes.
bool is_godot_art(const GodotSurvey& survey, const std::string& file) {
    return is_excluded(survey.ignored, file) ||
           (is_excluded(survey.projects, file) && path_matches("**/*.{png,webp,obj,gltf,glb}", file));
}

std::vector<Surveyed> survey_all(const std::string& folder, const std::string& suite_folder, FileUse use,
                                 const GodotSurvey& scenes) {
    std::vector<std::string> files = find_files(folder, files_glob(use));
    std::erase_if(files, [&](const std::string& file) {
        return path_matches("**/node_modules/**", file) ||
               is_godot_art(scenes, path_within(suite_folder, path_from(folder, file)));
    });
    std::vector<Surveyed> all(files.size());
    parallel_for(files.size(), [&](std::size_t i) {
        all[i] = survey(suite_folder, path_within(suite_folder, path_from(folder, files[i])), use == FileUse::art);
    });
    return all;
}

}  // namespace

Starter starter_suite(const std::string& folder, const std::string& suite_path) {
    const std::string suite_folder = folder_of(suite_path);
    const GodotSurvey scenes = survey_godot(folder, suite_folder);
    std::vector<Surveyed> all = survey_all(folder, suite_folder, FileUse::asset, scenes);
    // Most images are art; they are taken for collision data only where there is nothing else.
    if (scenes.files.empty() &&
        std::none_of(all.begin(), all.end(), [](const Surveyed& asset) { return asset.usable || asset.failure; })) {
        all = survey_all(folder, suite_folder, FileUse::art, scenes);
    }
    Starter starter;
    std::map<std::pair<std::string, std::string>, SurveyedGroup> kinds;  // by folder and extension
    for (const Surveyed& asset : all) {
        kinds[{asset.file.substr(0, asset.file.rfind('/') + 1), asset.file.substr(asset.file.rfind('.'))}].push_back(
            &asset);
        if (asset.failure) starter.skipped.push_back(left_out_warning(*asset.failure, asset.file));
    }
    for (const GodotFile& one : scenes.files) {
        if (one.failure) starter.skipped.push_back(left_out_warning(*one.failure, one.file));
    }
    std::vector<std::string> tests = godot_tests(scenes);
    UniqueNames names;
    for (const auto& [kind, siblings] : kinds) {
        std::map<std::pair<std::vector<std::string>, std::vector<std::string>>, SurveyedGroup> by_options;
        for (const Surveyed* asset : siblings) {
            if (asset->usable) by_options[{asset->solid, asset->pixels}].push_back(asset);
        }
        const std::string name = fmt::format("{}*{}", kind.first, kind.second);
        for (const auto& [options, group] : by_options) {
            tests.push_back(
                starter_test(names.claim(name), escaped_glob(kind.first) + '*' + kind.second, group, siblings));
        }
    }
    if (tests.empty()) {
        if (!starter.skipped.empty()) throw Error(starter.skipped[0]);
        throw Error("no-geometry", "found no file with collision shapes in this folder or below it", folder);
    }
    starter.text = fmt::format("{{\n  \"format\": \"{}\",\n  \"tests\": [\n    {}\n  ]\n}}\n", kSuiteFormat,
                               joined_with(tests, ",\n    "));
    return starter;
}

}  // namespace collide
