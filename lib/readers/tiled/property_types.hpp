// The classes and enums of a Tiled project. A map stores only the values that differ from their class's defaults, so
// the rest come from the nearest `.tiled-project` at or above its folder. That is looked for when a type is first
// named. Failures throw Error.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "readers/editor_scene.hpp"

namespace collide::tiled {

class PropertyTypes {
public:
    PropertyTypes(std::string folder, ReadContext& context) : folder_(std::move(folder)), context_(context) {}

    // None unless the project has the class and lets it be used as `use`: `object`, `tile` or `layer`.
    Properties defaults(const std::string& class_name, const std::string& use, const SourceLocation& place);

    // Sets a property of a custom type. A class gets its missing members, and an enum that is stored as a number gets
    // `NAME.name` beside it.
    void set(Properties& properties, const std::string& name, const std::string& type, const std::string& json);

private:
    struct Class {
        Properties members;                         // as written
        std::map<std::string, std::string> types;   // of those that have a custom one
        std::optional<std::set<std::string>> uses;  // none: any
        std::optional<Properties> defaults;         // the members, completed
        SourceLocation place;
    };

    struct Enum {
        std::vector<std::string> values;
        bool flags = false;
    };

    void load();
    std::string find_project();
    void read_project(const std::string& path);
    void read_object_types(const std::string& path);
    void read_type(const JsonValue& type, std::string_view members);
    const Properties& completed(Class& type);

    std::string folder_;
    ReadContext& context_;
    bool loaded_ = false;
    std::optional<Diagnostic> fault_;
    std::map<std::string, Class> classes_;
    std::map<std::string, Enum> enums_;
    std::set<const Class*> completing_;
};

// Whether `name` is the `NAME.name` of another of `properties`.
bool is_enum_name(const std::string& name, const Properties& properties);

}  // namespace collide::tiled
