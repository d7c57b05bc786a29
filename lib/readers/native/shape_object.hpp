// A shape's JSON object, with its members sorted into slots and checked against its type.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.hpp"

namespace collide {

// Both in the order of their names in shape_object.cpp.
// clang-format off
enum class ShapeKey : std::uint8_t {
    id, type, position, rotation, scale, layer, space, properties, motion, sources, radius, radii, size, points, holes,
    a, b, closed, parts, of, tile_size, rows, tiles, image, alpha, frame, file, select, from, solid, frame_size,
    slice_keys, vertices, faces, role, only, except, roles, pixels, animations, close, count
};
enum class ShapeType : std::uint8_t {
    circle, rect, polygon, box, point, ellipse, segment, capsule, polyline, compound, instance, tilemap, sprite, import,
    sphere, hull, mesh, count
};
// clang-format on

// `$comment` and `_note` are how JSON is annotated.
inline bool is_annotation(std::string_view key) {
    return key.starts_with('$') || key.starts_with('_');
}

// Keys that mean nothing where they stand. Each is reported once, with how often it occurs.
class StrayKeys {
public:
    // `describe` is called only for a key not seen before.
    void add(const JsonValue& member, FunctionRef<std::string()> describe);
    void merge(StrayKeys&& later);
    void report(Diagnostics& warnings) const;

private:
    struct Stray {
        std::string key;
        std::size_t count;
        Diagnostic first;
    };

    Stray* find(std::string_view key);

    std::vector<Stray> strays_;
};

// What a shape's object is for, which decides the keys that it may have.
enum class ShapeUse : std::uint8_t { whole, prototype, part };

class ShapeObject {
public:
    // Null members count as missing. Nothing is checked until `check`, so that messages can carry the id.
    explicit ShapeObject(const JsonValue& field);

    // Finds the type, refuses a repeated key and reports the keys that do not belong.
    void check(ShapeUse use, StrayKeys& strays);

    const JsonValue& field() const { return field_; }
    ShapeType type() const { return type_; }
    std::string_view type_name() const;
    bool has(ShapeKey key) const { return (present_ >> static_cast<unsigned>(key) & 1U) != 0; }

    // Throws if it is missing.
    JsonValue operator[](ShapeKey key) const {
        if (!has(key)) reject_missing(key);
        return slots_[static_cast<std::size_t>(key)].member;
    }

private:
    // Left unwritten until used: clearing every slot would cost as much as reading a small shape.
    union Slot {
        Slot() {}
        JsonValue member;
    };

    [[noreturn]] void reject_missing(ShapeKey key) const;
    void check_slowly(std::uint64_t allowed, StrayKeys& strays) const;

    JsonValue field_;
    std::array<Slot, static_cast<std::size_t>(ShapeKey::count)> slots_;
    std::uint64_t present_ = 0;
    bool irregular_ = false;  // it has an unknown or repeated key
    ShapeType type_ = ShapeType::count;
};

}  // namespace collide
