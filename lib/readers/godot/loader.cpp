#include "readers/godot/loader.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "platform/paths.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

constexpr std::string_view kResourceScheme = "res://";
constexpr std::string_view kUidScheme = "uid://";

bool is_text_file(std::string_view path) {
    const std::string lower = lower_case(path);
    return lower.ends_with(".tscn") || lower.ends_with(".tres") || lower.ends_with(".escn");
}

std::string canonical_folder(const std::string& folder) {
    return canonical_path(folder.empty() ? "." : folder);
}

// The nearest at or above `folder` that holds project.godot, spelled from `folder` if that leads there.
std::optional<std::string> project_folder(const std::string& folder) {
    namespace fs = std::filesystem;
    fs::path spelled = system_path(folder.empty() ? "." : folder);
    for (fs::path real = system_path(canonical_folder(folder));; real = real.parent_path(), spelled /= "..") {
        if (is_regular_file(path_text(real / kSettingsFileName))) {
            const std::string tidy = path_text((spelled / "").lexically_normal());
            if (canonical_path(tidy) != path_text(real)) return path_text(real);
            return tidy == "." ? "" : tidy;
        }
        if (!real.has_relative_path()) return std::nullopt;
    }
}

}  // namespace

Fields Resource::fields() const {
    Fields all;
    if (is_readable()) all.add(*file, *section);
    return all;
}

Resource resource_of(const File& file) {
    const Document& document = *file.document;
    if (document.is_scene()) return {&file, &document.header, "PackedScene", file.resource_path};
    return {&file, &document.resource, document.header.text("type"), file.resource_path};
}

Loader::Loader(std::string_view text, const Source& source)
    : source_(source), cache_(source.options.godot_files ? source.options.godot_files : std::make_shared<FileCache>()) {
    find_project();
    const std::vector<std::string>& read = source.context.files;
    const bool is_on_disk = std::find(read.begin(), read.end(), source.name) != read.end();
    main_ = &add_file(source.name, is_on_disk ? cache_->document(source.name, text)
                                              : std::make_shared<const Document>(read_document(text, source.name)));
}

void Loader::find_project() {
    std::optional<std::string> folder = project_folder(source_.folder);
    if (!folder && !source_.options.stands_for.empty()) folder = project_folder(folder_of(source_.options.stands_for));
    has_project_ = folder.has_value();
    root_ = folder.value_or(source_.folder);
    canonical_root_ = canonical_folder(root_);
    const std::string path = path_from(root_, kSettingsFileName);
    if (has_project_) context().use_file(path);
    settings_ = has_project_ ? cache_->settings(path) : std::make_shared<const Settings>();
}

const File& Loader::add_file(const std::string& path, std::shared_ptr<const Document> document) {
    File& file = files_[document.get()];
    if (file.document) return file;
    const std::filesystem::path real = system_path(canonical_path(path));
    const std::string within = path_text(real.lexically_relative(system_path(canonical_root_)));
    const bool is_outside = within.empty() || within.starts_with("../");
    return file = {path, std::string(kResourceScheme) + (is_outside ? path_text(real.filename()) : within),
                   std::move(document)};
}

const Section& Loader::heading_of(const Field& reference) const {
    const Value& call = *reference.value;
    const bool is_external = call.text == "ExtResource";
    const std::string id = id_of(call);
    if (call.kind != Value::Kind::call || id.empty() || (!is_external && call.text != "SubResource"))
        reference.expected("ExtResource(id) or SubResource(id)");
    const Document& document = *reference.file->document;
    const std::map<std::string, Section>& sections = is_external ? document.external : document.internal;
    const auto found = sections.find(id);
    if (found == sections.end()) {
        reference.location().fail("bad-value", fmt::format("no {}_resource in this file has the id \"{}\"",
                                                           is_external ? "ext" : "sub", excerpt(id)));
    }
    return found->second;
}

std::string Loader::on_disk(const File& from, std::string_view path) const {
    if (path.starts_with(kResourceScheme)) return path_from(root_, path.substr(kResourceScheme.size()));
    return path_from(&from == main_ ? source_.folder : folder_of(from.path), path);
}

// A uid that the project knows overrides the path, which is stale after a file is moved.
std::string Loader::current_path(const File& from, const Section& heading) {
    const std::string_view path = heading.text("path");
    const std::string_view uid = path.starts_with(kUidScheme) ? path : heading.text("uid");
    if (uid.empty() || !has_project_) return std::string(path);
    if (const std::string file = on_disk(from, path); is_regular_file(file)) {
        if (!is_text_file(path)) return std::string(path);
        context().use_file(file);
        if (cache_->document(file)->header.text("uid") == uid) return std::string(path);
    }
    const std::shared_ptr<const UidIndex> index = cache_->uids(root_);
    const auto found = index->find(uid);
    return found == index->end() ? std::string(path) : std::string(kResourceScheme) + found->second;
}

Resource Loader::load(const File& from, const Section& heading) {
    const SourceLocation place{from.path, heading.line, {}, "path"};
    const std::string path = current_path(from, heading);
    if (path.empty()) place.fail("missing-field", "expected a file's path");
    if (path.starts_with(kUidScheme)) place.fail("missing-file", fmt::format("no file has the id {}", excerpt(path)));
    if (!is_text_file(path)) return {.type = heading.text("type"), .path = path};
    const bool from_root = path.starts_with(kResourceScheme);
    if (from_root && !has_project_ && !is_regular_file(on_disk(from, path))) {
        place.fail("missing-file", fmt::format("cannot find \"{}\", as no folder above this file has a {}",
                                               excerpt(path), kSettingsFileName));
    }
    const std::string found = context().find_file(from_root ? root_ : on_disk(from, "."),
                                                  path.substr(from_root ? kResourceScheme.size() : 0), place);
    return resource_of(add_file(found, cache_->document(found)));
}

Resource Loader::resource(const Field& reference, std::string_view type) {
    if (!reference.exists()) return {};
    const File& from = *reference.file;
    const Section& heading = heading_of(reference);
    Resource found;
    if (heading.tag == "sub_resource") {
        found = {&from, &heading, heading.text("type"), from.resource_path + "::" + id_of(*reference.value)};
    } else {
        if (!loaded_.contains(&heading)) loaded_.emplace(&heading, load(from, heading));
        found = loaded_.at(&heading);
    }
    if (found.is_readable() && !type.empty() && found.type != type) {
        reference.location().fail("bad-value",
                                  fmt::format("expected a {}, but {} is a {}", type, found.path, excerpt(found.type)));
    }
    return found;
}

std::optional<std::string> Loader::existing_file(const Field& reference) {
    if (!reference.exists()) return std::nullopt;
    const Section& heading = heading_of(reference);
    if (heading.tag != "ext_resource") return std::nullopt;
    std::string path = on_disk(*reference.file, current_path(*reference.file, heading));
    if (!is_regular_file(path)) return std::nullopt;
    context().use_file(path);
    return path;
}

void Loader::warn(const SourceLocation& place, std::string code, std::string message) {
    if (said_.emplace(place.file, place.line, code).second) context().warn(place, std::move(code), std::move(message));
}

void Loader::note(const SourceLocation& place, std::string code, std::string message) {
    if (said_.emplace(place.file, place.line, code).second) context().note(place, std::move(code), std::move(message));
}

void Loader::warn_unseen(const SourceLocation& place, const std::string& node, std::string_view what) {
    warn({place.file, place.line}, "unseen-collision", fmt::format("node \"{}\" {}", node, what));
}

}  // namespace collide::godot
