// Follows the references of one scene. A file is opened only when its content is asked for, so scripts, sounds and
// textures may be missing. Fields and resources point into the loader. Failures throw Error.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "readers/context.hpp"
#include "readers/godot/file_cache.hpp"
#include "readers/godot/text/field.hpp"

namespace collide::godot {

struct Resource {
    const File* file = nullptr;        // null unless it is in a text file
    const Section* section = nullptr;  // the same for every reference to it
    std::string_view type;
    std::string path;  // `res://a.tres`, or `res://a.tscn::ID` for one inside a file; empty for a null reference

    bool is_readable() const { return file != nullptr; }
    bool is_unseen() const { return file == nullptr && !path.empty(); }  // a binary or an imported file

    Field operator[](std::string_view name) const { return {*file, section->property(name)}; }
    Field field(std::uint32_t index) const { return {*file, &section->properties[index]}; }
    Fields fields() const;  // none unless it is readable
    SourceLocation location() const { return {file->path, section->line}; }
};

// What a whole file holds.
Resource resource_of(const File& file);

class Loader {
public:
    Loader(std::string_view text, const Source& source);

    const File& main() const { return *main_; }
    ReadContext& context() const { return source_.context; }
    const Settings& settings() const { return *settings_; }

    // What `ExtResource(...)` or `SubResource(...)` names. If `type` is given, a readable resource must be one.
    Resource resource(const Field& reference, std::string_view type = {});

    // The file that `ExtResource(...)` names, of any kind, if it is there.
    std::optional<std::string> existing_file(const Field& reference);

    // Each is said once, however often its scene is instanced or posed.
    void warn(const SourceLocation& place, std::string code, std::string message);
    void note(const SourceLocation& place, std::string code, std::string message);
    void warn_unseen(const SourceLocation& place, const std::string& node, std::string_view what);

private:
    void find_project();
    const File& add_file(const std::string& path, std::shared_ptr<const Document> document);
    const Section& heading_of(const Field& reference) const;
    std::string on_disk(const File& from, std::string_view path) const;
    std::string current_path(const File& from, const Section& heading);
    Resource load(const File& from, const Section& heading);

    const Source& source_;
    std::shared_ptr<FileCache> cache_;
    std::string root_;  // the folder that `res://` is
    std::string canonical_root_;
    bool has_project_ = false;
    std::shared_ptr<const Settings> settings_;
    std::map<const Document*, File> files_;
    const File* main_ = nullptr;
    std::map<const Section*, Resource> loaded_;  // by `ext_resource`
    std::set<std::tuple<std::string, std::uint32_t, std::string>> said_;
};

}  // namespace collide::godot
