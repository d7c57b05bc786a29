// Values with the file that they were written in, read as what they should be. One that is absent or `null` gives the
// fallback, since Godot leaves defaults out. One of another kind throws Error, with its file, line and name.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/transform.hpp"
#include "geometry/transform_3d.hpp"
#include "readers/godot/text/document.hpp"
#include "support/location.hpp"

namespace collide::godot {

struct File {
    std::string path;           // for messages
    std::string resource_path;  // `res://...`
    std::shared_ptr<const Document> document;

    int version() const { return document->version; }
};

struct Field {
    const File* file = nullptr;
    std::string_view name;
    const Value* value = nullptr;
    std::uint32_t depth = 0;  // how many instances down its file is from the scene being read
    int axis = -1;            // for an animation's track that sets only `:x`, `:y` or `:z`

    Field() = default;
    Field(const File& in, const Property* property);

    bool exists() const { return value != nullptr && value->kind != Value::Kind::null; }
    SourceLocation location() const;
    [[noreturn]] void expected(std::string_view what) const;

    bool flag(bool fallback) const;
    double number(double fallback) const;
    double length(double fallback) const;
    std::int64_t integer(std::int64_t fallback, std::int64_t least, std::int64_t most) const;
    std::uint32_t bits() const;     // a layer or a mask, which is 1 unless it is given
    std::string_view text() const;  // also a NodePath's

    // The arguments of a call such as `Rect2(...)` or a packed array, in groups of `group`. These may be infinite.
    std::span<const double> any_numbers(std::size_t group, std::string_view what) const;
    // These may not. Exactly `count` of them, or none if the field is absent.
    std::span<const double> numbers(std::size_t count, std::string_view what) const;

    // With `axis`, only that part of `fallback` is replaced.
    template <int D>
    Vec<D> vector(Vec<D> fallback) const;
    template <int D>
    std::vector<Vec<D>> points() const;
    Transform transform() const;
    Transform3 transform_3d() const;

    std::vector<Field> items() const;    // of a list
    std::vector<Field> members() const;  // of a dictionary: those whose keys are text, which become their names
    Field operator[](std::string_view key) const;
};

// The properties of a node or a resource in the order that they are set, so that the last of a name holds.
struct Fields {
    std::vector<Field> all;

    void add(const File& file, const Section& section, std::uint32_t depth = 0);
    Field operator[](std::string_view name) const;

    template <int D>
    Vec<D> vector(std::string_view name, Vec<D> fallback) const {
        for (const Field& field : all) fallback = field.name == name ? field.vector(fallback) : fallback;
        return fallback;
    }
};

}  // namespace collide::godot
