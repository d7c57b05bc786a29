// What the readers of editors' files have in common: properties, groups of like parts, and collecting shapes.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.hpp"
#include "readers/context.hpp"

namespace collide {

// Names, and their values as compact JSON.
using Properties = std::map<std::string, std::string>;

// An object; empty text if there are none.
std::string properties_json(const Properties& properties);

// The reverse.
Properties parse_properties(std::string_view json);

// `base`, with `over` added or replacing.
Properties overlaid(Properties base, const Properties& over);

// Removes from `properties` whatever `other` does not have too.
void keep_common(Properties& properties, const Properties& other);

// Those that mean something to physics, under their standard names.
Properties physics_of(const Properties& properties);

// For each group's key, what follows its id: `/` and the properties that not all of them share, as in `/one_way` or
// `/class=Ice,friction=0`. Nothing for a group that has no others.
std::vector<std::string> group_suffixes(const std::vector<Properties>& keys);

// What makes tiles one shape. A role counts only where the properties do not already mean it.
struct TileGroupKey {
    Properties properties;
    std::optional<Role> role;

    friend bool operator==(const TileGroupKey&, const TileGroupKey&) = default;
    friend bool operator<(const TileGroupKey& a, const TileGroupKey& b) {
        return a.properties != b.properties ? a.properties < b.properties : a.role < b.role;
    }
};

TileGroupKey tile_group_key(Properties properties, std::optional<Role> role);

// As above; a role shows as its name.
std::vector<std::string> tile_group_suffixes(const std::vector<TileGroupKey>& keys);

// The part itself if there is one, else their compound.
Part joined(std::vector<Part> parts);

// What a ring of any length is: a polygon, or a polyline or point if it has too few points. It must have one.
Part ring_part(Ring ring);

struct ShapeLabel {
    std::string id;
    std::string layer = "default";
    std::string space;
    SourceLocation place;
    std::optional<Role> role;
    bool layer_is_class = false;
    std::vector<ValueSource> sources;
    bool is_picture = false;
    std::string prototype;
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

    // If it has a name, the shapes that follow get that as the property `level`, unless they have their own.
    void add_level(Level level) { scene_.levels.push_back(std::move(level)); }

    // For a fault that spoils a layer. It is thrown if a shape of that layer may be asked for, and is otherwise a
    // warning; a stand-in that will be left out then answers to the layer's name.
    void pass_over_layer(const std::string& layer, const Diagnostic& fault);

    // The same for a fault in one shape's geometry.
    void pass_over_shape(const ShapeLabel& label, const Properties& properties, const Diagnostic& fault);

    // Warns of a fault that affects no shape asked for, once.
    void tolerate(Diagnostic fault);

    bool empty() const { return scene_.shapes.empty(); }
    Scene finish() { return std::move(scene_); }

private:
    Properties with_level(Properties properties, const SourceLocation& place);

    const Source& source_;
    Scene scene_;
    UniqueNames ids_;
    std::set<std::string> tolerated_;
    bool level_hidden_ = false;  // by a shape's own property, which has been noted
};

// The Error that `read` throws, for a fault that may turn out not to matter. Bad usage always does, and is thrown.
std::optional<Diagnostic> fault_of(FunctionRef<void()> read);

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
