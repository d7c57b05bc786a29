#include "readers/project.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "readers/context.hpp"
#include "readers/native/lone_shapes.hpp"
#include "readers/options.hpp"
#include "scene/roles.hpp"
#include "support/encoding.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

TileRule read_tile_rule(const JsonValue& value, LoneShapeReader& shapes) {
    const std::optional<TileRange> tiles = parse_tile_range(value.key());
    if (!tiles) value.fail("bad-value", R"(expected the key to be TILESET/ID or a range such as "terrain/30-33")");
    TileRule rule{.tiles = *tiles, .location = value.location()};
    if (value["type"].exists()) {
        rule.shape = shapes.read(value);
    } else {
        constexpr std::string_view kKeys[] = {"type", "role", "properties"};
        if (!value.is_object()) value.expected(R"(a shape, or an object with "role" or "properties")");
        value.allow_only(kKeys);
    }
    if (const JsonValue role = value["role"]; role.exists()) {
        rule.role = role_named(role.text_view());
        if (!rule.role) role.fail("bad-value", describe_unknown_role(role.text_view()));
    }
    if (const JsonValue properties = value["properties"]; properties.exists()) {
        if (!properties.is_object()) properties.expected("an object");
        rule.properties = properties.json();
    }
    return rule;
}

std::vector<std::string> whats_of(const ReadOptions& options) {
    std::vector<std::string> whats = options.only;
    whats.insert(whats.end(), options.except.begin(), options.except.end());
    for (const std::string& rule : options.roles) whats.push_back(parse_role_rule(rule).what);
    for (const std::string& rule : options.solid) whats.push_back(solid_rule_label(rule));
    for (const TileRule& rule : options.tiles) whats.push_back(tile_rule_label(rule));
    return whats;
}

bool covers(const AssetEntry& entry, const std::string& file) {
    const auto has_it = [&](const FileGlob& glob) { return path_matches(glob.pattern, file); };
    return std::any_of(entry.files.begin(), entry.files.end(), has_it) && !is_excluded(entry.exclude, file);
}

}  // namespace

Project read_project(const JsonValue& root, const OnReference& on_reference) {
    if (root["format"].exists()) require_format(root["format"], kSuiteFormat);
    Project project{root.file()};
    LoneShapeReader shapes(2, folder_of(project.path), on_reference);
    std::vector<std::string_view> keys{"description", "files", "exclude", "tiles"};
    keys.insert(keys.end(), kReadOptionKeys.begin(), kReadOptionKeys.end());
    root["assets"].each_item(R"(a list of entries such as {"files": "levels/*.tmx"})", [&](const JsonValue& item) {
        item.allow_only(keys);
        AssetEntry entry{read_file_globs(item["files"]), item["exclude"].texts(), read_options(item)};
        for (const JsonValue& tile : item["tiles"].members())
            entry.options.tiles.push_back(read_tile_rule(tile, shapes));
        project.assets.push_back(std::move(entry));
    });
    project.files = shapes.files();
    return project;
}

Projects::Projects(std::string named, std::string suite, OnReference on_reference)
    : named_(std::move(named)), suite_(std::move(suite)), on_reference_(std::move(on_reference)) {
    if (!named_.empty()) project_at(named_, true);
}

std::shared_ptr<const Project> Projects::project_at(const std::string& path, bool required) {
    if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
    if (on_reference_ && is_regular_file(path)) on_reference_(path);
    // A file of this name that has no assets is none of our business, whatever else is wrong with it.
    const std::string text = required || is_regular_file(path) ? load_text(path) : std::string();
    if (!required && lower_case(text).find("\"assets\"") == std::string::npos) return by_path_[path];
    const JsonDocument file({text}, path);
    if (required && !file.root()["assets"].exists()) file.root()["assets"].expected("a list of entries");
    if (!file.root()["assets"].exists()) return by_path_[path];
    return by_path_[path] = std::make_shared<const Project>(read_project(file.root(), on_reference_));
}

// Folders are spelled from the current one, as the user's paths are, so that messages and depfiles are portable.
std::shared_ptr<const Project> Projects::project_in(const std::string& folder) {
    if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
    std::shared_ptr<const Project> project = project_at(path_from(folder, kProjectFileName), false);
    if (!project && !is_root_folder(folder)) project = project_in(path_from(folder, ".."));
    return by_folder_[folder] = project;
}

ReadOptions Projects::options_for(const std::string& path, const ReadOptions& given) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const Project> project = named_.empty() ? project_in(folder_of(path)) : project_at(named_, true);
    if (named_.empty() && !suite_.empty()) {
        const bool nearer = project && path_within(folder_of(suite_), project->path).find('/') != std::string::npos &&
                            !path_within(folder_of(suite_), project->path).starts_with("../");
        if (!nearer) project = project_at(suite_, true);
    }
    if (!project) return given;
    const std::string file = path_within(folder_of(project->path), path);
    ReadOptions options;
    bool covered = false;
    for (const AssetEntry& entry : project->assets) {
        if (!covers(entry, file)) continue;
        covered = true;
        options = overridden(std::move(options), entry.options);
        files_read_[&entry].insert(file);
    }
    std::vector<std::string> whats = whats_of(options);
    for (const std::string& what : whats_of(given)) std::erase(whats, what);
    options = overridden(std::move(options), given);
    // What a flag replaced had no chance to match.
    const std::vector<std::string> in_force = whats_of(options);
    for (const std::string& what : whats) {
        if (std::find(in_force.begin(), in_force.end(), what) == in_force.end()) settled_.emplace(project->path, what);
    }
    for (const std::string& what : whats_of(given)) settled_.emplace(project->path, what);
    options.from_project = std::move(whats);
    options.project = project->path;
    options.project_files = project->files;
    options.in_project = covered;
    if (!covered) lacking_a_file_.insert(project.get());
    return options;
}

void Projects::settle(const std::string& project, const std::string& what) {
    const std::lock_guard lock(mutex_);
    settled_.emplace(project, what);
}

Diagnostics Projects::unused_whats() {
    const std::lock_guard lock(mutex_);
    Diagnostics warnings;
    for (const auto& [path, project] : by_path_) {
        for (const AssetEntry& entry : project ? std::span(project->assets) : std::span<const AssetEntry>()) {
            for (const FileGlob& glob :
                 lacking_a_file_.contains(project.get()) ? std::span(entry.files) : std::span<const FileGlob>()) {
                if (!find_files(folder_of(path), glob.pattern).empty()) continue;
                warnings.push_back({Severity::warning, "unused-selector",
                                    fmt::format("no file matches \"{}\"", glob.pattern), path, glob.line});
            }
            std::vector<std::string> whats = whats_of(entry.options);
            std::erase_if(whats, [&, &name = path](const std::string& what) {
                return settled_.contains({name, what});
            });
            const std::set<std::string>& read = files_read_[&entry];
            const auto all_read = [&, &name = path](const FileGlob& glob) {
                const std::vector<std::string> files = find_files(folder_of(name), glob.pattern);
                return std::all_of(files.begin(), files.end(), [&](const std::string& file) {
                    return read.contains(file) || is_excluded(entry.exclude, file);
                });
            };
            if (whats.empty() || read.empty() || !std::all_of(entry.files.begin(), entry.files.end(), all_read))
                continue;
            for (const std::string& what : whats) {
                warnings.push_back({.code = "unused-selector",
                                    .message = fmt::format("\"{}\" matches no shape in any file of this entry", what),
                                    .file = path,
                                    .line = entry.files[0].line});
            }
        }
    }
    return warnings;
}

}  // namespace collide
