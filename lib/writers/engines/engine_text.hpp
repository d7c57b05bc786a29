// What the engines' writers share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bake/bake.hpp"

namespace collide {

// The properties that engines have a setting for. One whose value is of the wrong kind is absent.
struct EnginePhysics {
    Role role = Role::solid;
    bool is_static = true;
    std::optional<double> friction;
    std::optional<double> restitution;
    std::optional<double> density;
    std::optional<std::int64_t> category;
    std::optional<std::int64_t> mask;
    std::optional<std::int64_t> group;
};

EnginePhysics engine_physics(const ShapeAttributes& attributes);

// A property's value if it is text, or a number; else nothing. Its name must be spelled exactly.
std::string text_property(const ShapeAttributes& attributes, const char* name);
std::optional<double> number_property(const ShapeAttributes& attributes, const char* name);

// JSON members, each after a comma: `layer`, and `space` and `properties` where the shape has them.
void append_attributes(std::string& out, const ShapeAttributes& attributes);

// The shape's physics as a JSON object, in which its role decides `sensor` and `one_way`.
std::string physics_json(const ShapeAttributes& attributes);

// The members that say where a marker is, each after a comma.
using MarkerPlaceWriter = void (*)(std::string&, const EngineMarker&);

// A JSON list with an object for each marker: `id`, its place, `rotation` unless that is 0, and its attributes.
std::string markers_json(const Baked& baked, MarkerPlaceWriter append_place);

// The shortest text that reads back as the same float32.
void append_float(std::string& out, double value);

// The ends of every segment and of every edge of every curve, two by two.
std::vector<Vec2> segment_ends(const BakedGeometry& geometry);

// `pieces` with each capsule replaced by two circles and a box.
Pieces without_capsules(const Pieces& pieces);

}  // namespace collide
