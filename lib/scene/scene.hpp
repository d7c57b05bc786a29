// A scene as plain values, with every reference resolved: what readers make and everything else starts from.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/tolerance.hpp"
#include "scene/shapes_2d.hpp"
#include "support/diagnostic.hpp"

namespace collide {

// What a shape is for. roles.hpp has their names.
enum class Role : std::uint8_t { solid, one_way, sensor, marker, decor };

// Where one of a shape's values is written, for a format that spreads them over several lines and files.
struct ValueSource {
    std::string aspect;  // `position`, `size`, `length`, `space`, a physics property, or `physics` for any other
    std::string file;
    std::uint32_t line = 0;

    friend bool operator==(const ValueSource&, const ValueSource&) = default;
};

// What a shape carries beside its geometry. Runs of shapes usually agree on all of it and share one copy, which keeps
// a scene of a million shapes small.
struct ShapeAttributes {
    std::string layer = "default";
    std::string space;            // shapes in different spaces never meet
    std::string properties;       // compact JSON text; empty if none
    Vec3 motion;                  // z is 0 in 2D
    std::string file;             // where the shape was written, if not in the scene's own file
    std::optional<Role> role;     // if one was given; role_of() always has an answer
    bool layer_is_class = false;  // as for an LDtk entity
    std::vector<ValueSource> sources;
    bool is_picture = false;  // only the box around a tile object, whose tile has no collision shapes
    std::string prototype;    // the template or tile that an editor's object has its geometry from

    friend bool operator==(const ShapeAttributes&, const ShapeAttributes&) = default;
};

struct Shape {
    std::string id;
    Part part;
    std::shared_ptr<const ShapeAttributes> shared_attributes;  // null: the defaults
    std::uint32_t line = 0;                                    // 0: unknown

    const ShapeAttributes& attributes() const;
    void set_attributes(ShapeAttributes attributes);
};

enum class YAxis : std::uint8_t { down, up };

struct SceneSettings {
    int dimensions = 2;
    double tolerance = tolerance::kDefaultContact;
    YAxis y_axis = YAxis::down;
    std::vector<std::pair<std::string, std::string>> ignore;  // pairs of layers that are not tested
};

// An LDtk level or a Tiled map.
struct Level {
    std::string name;  // its shapes' property `level`; empty for a lone map, whose shapes have none
    Bounds2 bounds;
    std::string space;
};

struct Scene {
    std::string name;  // the path as given, or `-`
    SceneSettings settings;
    std::vector<Shape> shapes;  // ids are unique
    Diagnostics warnings;
    std::vector<std::string> files;  // every file that was read for it, its own first
    std::vector<Level> levels;       // none unless its file has them
    std::string project;             // the project file that it was read by, if any
};

// Fills in the file, line, id and label of `shape`.
Diagnostic about_shape(const Scene& scene, const Shape& shape, Diagnostic diagnostic);

}  // namespace collide
