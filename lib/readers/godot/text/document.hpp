// A file in Godot's text format, as written: headings in brackets, each followed by `name = value` lines.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace collide::godot {

struct Value {
    enum class Kind : std::uint8_t { null, flag, number, text, list, dictionary, call };

    Kind kind = Kind::null;
    std::uint32_t line = 0;
    double number = 0;            // a flag is 0 or 1
    std::string text;             // or the name of a call, such as `Vector2`
    std::vector<Value> items;     // a dictionary's keys and values take turns
    std::vector<double> numbers;  // a call's arguments, if all are numbers; otherwise they are `items`
};

struct Property {
    std::string name;
    Value value;
};

struct Section {
    std::string tag;
    std::uint32_t line = 0;
    std::vector<Property> attributes;    // those in the heading
    std::vector<Property> properties;    // in the order written, which is the order that Godot sets them in
    std::vector<std::uint32_t> by_name;  // places in `properties`

    // These give null if there is none.
    const Property* attribute(std::string_view name) const;
    const Property* property(std::string_view name) const;

    // Empty unless the attribute is text.
    std::string_view text(std::string_view attribute_name) const;

    // The part of `by_name` whose names start so.
    std::span<const std::uint32_t> starting_with(std::string_view prefix) const;
};

// A scene or a resource.
struct Document {
    int version = 4;  // of Godot: 3 or 4
    Section header;
    std::map<std::string, Section> external;  // by id
    std::map<std::string, Section> internal;
    std::vector<Section> nodes;
    Section resource;

    bool is_scene() const { return header.tag == "gd_scene"; }
};

// The id that a heading gives, or that `ExtResource(...)` or `SubResource(...)` names. Empty if it is not one.
std::string id_of(const Value& value);

// Throws Error.
Document read_document(std::string_view text, const std::string& name);

}  // namespace collide::godot
