// Shapes' JSON objects in, Shapes and Parts out.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "readers/context.hpp"
#include "readers/native/shape_object.hpp"
#include "scene/shapes_3d.hpp"

namespace collide {

// What laying a part out will take, known before it is done.
struct PartCost {
    std::size_t vertices = 0;
    std::size_t depth = 0;
};

struct PrototypeEntry {
    std::optional<JsonValue> field;  // until it has been read
    bool being_read = false;
    std::shared_ptr<const Prototype> prototype;
    PartCost cost;
    std::shared_ptr<const ShapeAttributes>
        attributes;  // its layer and properties, which its instances inherit; null if none
};

using PrototypeTable = std::map<std::string, PrototypeEntry, std::less<>>;

// Thrown by a reader that runs beside others when it meets a shape that needs the context, which is for one thread.
struct NeedsContext {};

class ShapeReader {
public:
    // Readers that are not `alone` may share `prototypes`, once all have been read.
    ShapeReader(const Source& source, int dimensions, PrototypeTable& prototypes, bool alone)
        : source_(source), dimensions_(dimensions), prototypes_(prototypes), alone_(alone) {}

    // Reads item `index` of a scene's list into `shape`. For an import it returns the shapes that take its location.
    std::optional<std::vector<Shape>> read_shape(const JsonValue& value, std::size_t index, Shape& shape);

    // A shape within a shape, or in a question.
    Part read_part(const JsonValue& field, ShapeUse use = ShapeUse::part);

    // `reference` is where it is asked for.
    const PrototypeEntry& prototype(std::string_view name, const JsonValue& reference);

    // One copy serves the shapes near each other that have the same.
    std::shared_ptr<const ShapeAttributes> share(ShapeAttributes&& attributes);

    StrayKeys& strays() { return strays_; }

private:
    void read_part(const ShapeObject& object, Part& part);
    Geometry read_geometry(const ShapeObject& object);
    Geometry read_compound(const ShapeObject& object);
    Compound read_import_as_part(const ShapeObject& object);
    Geometry read_instance(const ShapeObject& object);
    std::shared_ptr<const ShapeAttributes> read_attributes(const ShapeObject& object);
    void add_cost(PartCost cost, const JsonValue& field);
    ReadContext& context() const;

    // In grid_shapes.cpp and import_shape.cpp.
    Geometry read_tilemap(const ShapeObject& object);
    Geometry read_sprite(const ShapeObject& object);
    std::vector<Shape> read_import(const ShapeObject& object);
    std::vector<Shape> place_import(const ShapeObject& object, const Shape& import);

    // In solid_shapes.cpp.
    Geometry3 read_geometry_3d(const ShapeObject& object);
    Mesh read_mesh(const ShapeObject& object);

    const Source& source_;
    int dimensions_;
    PrototypeTable& prototypes_;
    bool alone_;
    StrayKeys strays_;
    std::size_t depth_ = 0;  // of the part being read
    PartCost cost_;          // of the shape or prototype being read
    std::vector<std::shared_ptr<const ShapeAttributes>> recent_attributes_;
};

Placement read_placement(const ShapeObject& object);
Placement3 read_placement_3d(const ShapeObject& object);

// A 3D part, moved from the frame that `outer` describes into the world.
Part placed_within(const Placement3& outer, Part part);

}  // namespace collide
