// What the readers of editors' files have in common: properties, groups of like parts, and collecting shapes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "json/value.hpp"
#include "readers/context.hpp"

namespace collide {

// Names, and their values as compact JSON.
using Properties = std::map<std::string, std::string>;

// An object; empty text if there are none.
std::string properties_json(const Properties& properties);

// `base`, with `over` added or replacing.
Properties overlaid(Properties base, const Properties& over);

// Removes from `properties` whatever `other` does not have too.
void keep_common(Properties& properties, const Properties& other);

// Those that mean something to physics, under their standard names.
Properties physics_of(const Properties& properties);

// For each group's key, what follows its id: `/` and the properties that not all of them share, as in `/one_way` or
// `/class=Ice,friction=0`. Nothing for a group that has no others.
std::vector<std::string> group_suffixes(const std::vector<Properties>& keys);

// The part itself if there is one, else their compound.
Part joined(std::vector<Part> parts);

// What a ring of any length is: a polygon, or a polyline or point if it has too few points. It must have one.
Part ring_part(Ring ring);

struct ShapeLabel {
    std::string id;
    std::string layer = "default";
    std::string space;
    SourceLocation place;
};

struct PropertiedPart {
    Part part;
    Properties properties;
};

class EditorScene {
public:
    explicit EditorScene(const Source& source) : source_(source) {}

    // A repeated id gets `~2`, `~3`.
    void add(const ShapeLabel& label, Part part, const Properties& properties);

    // One shape for each set of `parts` with the same physics, carrying the properties that they share.
    // `assemble` makes the shape's part from its members.
    void add_by_physics(const ShapeLabel& label, std::vector<PropertiedPart> parts,
                        FunctionRef<Part(std::vector<Part>)> assemble);

    bool empty() const { return scene_.shapes.empty(); }
    Scene finish() { return std::move(scene_); }

private:
    const Source& source_;
    Scene scene_;
    UniqueNames ids_;
};

// Count a copy against the limits. A long outline counts as several shapes.
void spend_on(const Part& part, const SourceLocation& place, ReadContext& context);
void spend_on(const Properties& properties, const SourceLocation& place, ReadContext& context);

inline SourceLocation location_of(const JsonValue& value) {
    return {value.file(), value.line()};
}

// The `x` and `y` of an object that holds more, such as a rectangle.
inline Vec2 read_x_and_y(const JsonValue& value) {
    return {value["x"].number(), value["y"].number()};
}

}  // namespace collide
