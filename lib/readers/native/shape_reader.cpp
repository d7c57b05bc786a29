#include "readers/native/shape_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "scene/properties.hpp"
#include "scene/roles.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

Vec2 read_size(const JsonValue& field) {
    const Vec2 size = field.vector_or_number<2>();
    if (size.x < 0 || size.y < 0) field.expected("lengths of 0 or more (a negative \"scale\" mirrors)");
    return size;
}

Polygon read_polygon(const ShapeObject& object) {
    Polygon polygon{object[ShapeKey::points].vectors<2>(3)};
    if (object.has(ShapeKey::holes)) {
        const JsonValue holes = object[ShapeKey::holes];
        holes.each_item("a list of rings", [&](const JsonValue& hole) { polygon.holes.push_back(hole.vectors<2>(1)); });
    }
    return polygon;
}

}  // namespace

Placement read_placement(const ShapeObject& object) {
    Placement placement;
    if (object.has(ShapeKey::position)) placement.position = object[ShapeKey::position].vector<2>();
    if (object.has(ShapeKey::rotation)) placement.rotation = object[ShapeKey::rotation].number();
    if (object.has(ShapeKey::scale)) {
        placement.scale = object[ShapeKey::scale].vector_or_number<2>();
        if (placement.scale.x == 0 || placement.scale.y == 0) object[ShapeKey::scale].expected("a scale other than 0");
    }
    return placement;
}

std::optional<std::vector<Shape>> ShapeReader::read_shape(const JsonValue& value, std::size_t index, Shape& shape) {
    ShapeObject object(value);
    if (!object.has(ShapeKey::id)) {
        shape.id = '#' + std::to_string(index);
    } else if (const JsonValue id = object[ShapeKey::id]; id.is_text()) {
        shape.id.clear();
        shape.id += id.text_view();  // quicker than assigning
    } else {
        shape.id = id.name();
    }
    if (shape.id.empty()) object[ShapeKey::id].expected("some text or a whole number");
    object.check(ShapeUse::whole, strays_);
    depth_ = 0;
    cost_ = {};
    shape.shared_attributes = read_attributes(object);
    if (object.type() == ShapeType::import) return place_import(object, shape);
    read_part(object, shape.part);
    return std::nullopt;
}

Part ShapeReader::read_part(const JsonValue& field, ShapeUse use) {
    if (use == ShapeUse::whole) {
        depth_ = 0;
        cost_ = {};
    }
    ShapeObject object(field);
    object.check(use, strays_);
    Part part;
    ++depth_;
    add_cost({}, field);
    read_part(object, part);
    --depth_;
    return part;
}

// The one place where 2D and 3D part ways.
void ShapeReader::read_part(const ShapeObject& object, Part& part) {
    if (dimensions_ == 3) {
        Geometry3 form = read_geometry_3d(object);
        part = part_3d(std::move(form), read_placement_3d(object));
        return;
    }
    part.placement = read_placement(object);
    part.geometry = read_geometry(object);
}

Geometry ShapeReader::read_geometry(const ShapeObject& object) {
    using Key = ShapeKey;
    ++cost_.vertices;
    switch (object.type()) {
        case ShapeType::point: return Point{};
        case ShapeType::circle: return Circle{object[Key::radius].length()};
        case ShapeType::ellipse: return Ellipse{read_size(object[Key::radii])};
        case ShapeType::rect: return Rect{read_size(object[Key::size])};
        case ShapeType::box: return Box{read_size(object[Key::size])};
        case ShapeType::segment: return Segment{object[Key::a].vector<2>(), object[Key::b].vector<2>()};
        case ShapeType::capsule:
            return Capsule{object[Key::a].vector<2>(), object[Key::b].vector<2>(), object[Key::radius].length()};
        case ShapeType::polyline: {
            Polyline line{object[Key::points].vectors<2>(2)};
            line.closed = object.has(Key::closed) && object[Key::closed].flag();
            cost_.vertices += line.points.size();
            return line;
        }
        case ShapeType::polygon: {
            Polygon polygon = read_polygon(object);
            cost_.vertices += polygon.points.size();
            for (const Ring& hole : polygon.holes) cost_.vertices += hole.size();
            return polygon;
        }
        case ShapeType::compound: return read_compound(object);
        case ShapeType::instance: return read_instance(object);
        case ShapeType::tilemap: return read_tilemap(object);
        case ShapeType::sprite: return read_sprite(object);
        case ShapeType::import: return read_import_as_part(object);
        default:
            object[Key::type].fail("mixed-dimensions", fmt::format(R"(type {} is 3D; the scene needs "dimensions": 3)",
                                                                   object.type_name()));
    }
}

Compound ShapeReader::read_import_as_part(const ShapeObject& object) {
    Compound all;
    for (Shape& shape : read_import(object)) {
        if (shape.attributes().role != Role::decor) all.parts.push_back(std::move(shape.part));
    }
    return all;
}

Geometry ShapeReader::read_compound(const ShapeObject& object) {
    const JsonValue parts = object[ShapeKey::parts];
    Compound compound;
    parts.each_item("a list of shapes", [&](const JsonValue& part) { compound.parts.push_back(read_part(part)); });
    return compound;
}

Geometry ShapeReader::read_instance(const ShapeObject& object) {
    const JsonValue of = object[ShapeKey::of];
    const PrototypeEntry& entry = prototype(of.name(), of);
    add_cost({entry.cost.vertices, entry.cost.depth + 1}, of);
    return Instance{entry.prototype};
}

const PrototypeEntry& ShapeReader::prototype(std::string_view name, const JsonValue& reference) {
    const auto found = prototypes_.find(name);
    if (found == prototypes_.end()) {
        std::vector<std::string_view> names;
        for (const auto& entry : prototypes_) names.emplace_back(entry.first);
        reference.fail("unknown-prototype",
                       fmt::format("there is no prototype \"{}\"{}", name, did_you_mean(name, names)));
    }
    PrototypeEntry& entry = found->second;
    if (entry.prototype) return entry;
    if (entry.being_read) reference.fail("reference-cycle", fmt::format("prototype \"{}\" contains itself", name));
    entry.being_read = true;

    const PartCost outer = std::exchange(cost_, {});
    ++depth_;
    add_cost({}, reference);
    ShapeObject object(*entry.field);
    object.check(ShapeUse::prototype, strays_);
    auto made = std::make_shared<Prototype>(Prototype{found->first});
    entry.attributes = read_attributes(object);
    read_part(object, made->part);
    entry.prototype = std::move(made);
    entry.cost = {cost_.vertices, cost_.depth - depth_};
    entry.field.reset();
    --depth_;
    cost_ = outer;
    return entry;
}

std::shared_ptr<const ShapeAttributes> ShapeReader::read_attributes(const ShapeObject& object) {
    // Copies of less than this are no larger than the shape that they go with, and are not counted.
    constexpr std::size_t kShortText = 256;
    std::shared_ptr<const ShapeAttributes> inherited;
    if (object.type() == ShapeType::instance) {
        const JsonValue of = object[ShapeKey::of];
        inherited = prototype(of.name(), of).attributes;
    }
    if (!object.has(ShapeKey::layer) && !object.has(ShapeKey::space) && !object.has(ShapeKey::properties) &&
        !object.has(ShapeKey::motion) && !object.has(ShapeKey::role)) {
        return inherited;
    }
    ShapeAttributes attributes = inherited ? *inherited : ShapeAttributes{};
    if (const std::size_t size = attributes.layer.size() + attributes.properties.size(); size > kShortText) {
        context().spend_text(size, object.field().location());
    }
    if (object.has(ShapeKey::layer)) attributes.layer = object[ShapeKey::layer].name();
    if (object.has(ShapeKey::role)) {
        // Scenes from before there were roles may use the key for something else.
        const JsonValue role = object[ShapeKey::role];
        const std::string name = role.is_text() ? role.text() : role.json();
        if (role_named(name))
            attributes.role = role_named(name);
        else
            strays_.add(role, [&] { return "unknown role, ignored; " + describe_unknown_role(excerpt(name)); });
    }
    if (object.has(ShapeKey::space)) attributes.space = object[ShapeKey::space].name();
    if (object.has(ShapeKey::properties)) {
        std::string own = object[ShapeKey::properties].json();
        attributes.properties = inherited ? merged_properties(attributes.properties, own) : std::move(own);
    }
    if (object.has(ShapeKey::motion) && dimensions_ == 3) {
        attributes.motion = object[ShapeKey::motion].vector<3>();
    } else if (object.has(ShapeKey::motion)) {
        const Vec2 motion = object[ShapeKey::motion].vector<2>();
        attributes.motion = {motion.x, motion.y, 0};
    }
    return share(std::move(attributes));
}

std::shared_ptr<const ShapeAttributes> ShapeReader::share(ShapeAttributes&& attributes) {
    constexpr std::size_t kRemembered = 8;
    for (const std::shared_ptr<const ShapeAttributes>& recent : recent_attributes_) {
        if (recent->properties == attributes.properties && *recent == attributes) return recent;
    }
    if (recent_attributes_.size() == kRemembered) recent_attributes_.pop_back();
    return recent_attributes_.emplace_back(std::make_shared<const ShapeAttributes>(std::move(attributes)));
}

void ShapeReader::add_cost(PartCost cost, const JsonValue& field) {
    cost_.vertices += cost.vertices;
    cost_.depth = std::max(cost_.depth, depth_ + cost.depth);
    if (cost_.depth > limits::kShapeNesting) {
        field.fail("limit-exceeded", fmt::format("shapes are nested more than {} deep", limits::kShapeNesting));
    }
    if (cost_.vertices > limits::kExpandedVertices) {
        field.fail("limit-exceeded", fmt::format("laid out, the shape has more than {} vertices",
                                                 with_separators(limits::kExpandedVertices)));
    }
}

ReadContext& ShapeReader::context() const {
    if (!alone_) throw NeedsContext();
    return source_.context;
}

}  // namespace collide
