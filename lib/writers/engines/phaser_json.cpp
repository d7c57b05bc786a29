#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "scene/roles.hpp"
#include "writers/engines/engine_text.hpp"

namespace collide {
namespace {

// Matter weighs a circle as the regular polygon that it draws for it.
double matter_circle_area(double radius) {
    const double sides = 2 * std::ceil(std::clamp(radius, 10.0, 25.0) / 2);
    return sides / 2 * radius * radius * direction_at(360 / sides).y;
}

constexpr double kMatterDensity = 0.001;

// One baked shape. A body has several only if they were read as one body.
struct MatterFixture {
    const Shape* shape;
    EnginePhysics physics;
    Pieces pieces;
};

using MatterBody = std::vector<MatterFixture>;

// Matter takes the filter from the whole body, so fixtures that differ in it cannot share one.
std::vector<MatterBody> matter_bodies(const Baked& baked) {
    using Bits = std::optional<std::int64_t>;
    std::map<std::tuple<std::string, std::string, bool, bool, Bits, Bits, Bits>, std::size_t> indices;
    std::vector<MatterBody> bodies;
    for (std::size_t i = 0; i < baked.bodies.size(); ++i) {
        Pieces pieces = without_capsules(baked.bodies[i].geometry.pieces);
        if (pieces.empty()) continue;
        const Shape& shape = baked.scene.shapes[i];
        const EnginePhysics physics = engine_physics(shape.attributes());
        std::size_t index = bodies.size();
        if (const std::string label = text_property(shape.attributes(), "body_label"); !label.empty()) {
            const std::tuple key{
                shape.attributes().space, label,        physics.is_static, physics.role == Role::one_way,
                physics.category,         physics.mask, physics.group};
            index = indices.try_emplace(key, index).first->second;
        }
        if (index == bodies.size()) bodies.emplace_back();
        bodies[index].push_back({&shape, physics, std::move(pieces)});
    }
    return bodies;
}

// Matter sums a body's mass from its parts, whatever density the body was given.
std::optional<double> part_density(const EnginePhysics& physics) {
    return !physics.is_static && physics.density > 0 ? physics.density : std::nullopt;
}

// Where Matter puts the body's origin. Parts that overlap count twice, as they do there.
Vec2 matter_centre(const MatterBody& body) {
    const Vec2 base = body[0].pieces[0].vertices[0];
    Vec2 moment;
    double mass = 0;
    for (const MatterFixture& fixture : body) {
        const double density = part_density(fixture.physics).value_or(kMatterDensity) / kMatterDensity;
        const auto weigh = [&](double area, Vec2 offset) {
            mass += area * density;
            moment += offset * (area * density);
        };
        for (std::size_t i = 0; i < fixture.pieces.size(); ++i) {
            const RingView at = fixture.pieces[i].vertices;
            if (at.size() == 1) weigh(matter_circle_area(fixture.pieces[i].radius), at[0] - base);
            for (std::size_t k = 2; k < at.size(); ++k) {
                weigh(cross(at[k - 1] - at[0], at[k] - at[0]) / 2,
                      ((at[0] - base) + (at[k - 1] - base) + (at[k] - base)) / 3);
            }
        }
    }
    return mass > 0 ? base + moment / mass : base;
}

void append_xy(std::string& out, Vec2 point, void (*append_number)(std::string&, double)) {
    append_number(out += "\"x\":", point.x);
    append_number(out += ",\"y\":", point.y);
}

void append_matter_settings(std::string& out, const MatterFixture& main) {
    const EnginePhysics& physics = main.physics;
    out += fmt::format(R"(,"isStatic":{},"isSensor":{})", physics.is_static, physics.role == Role::sensor);
    const auto append = [&](const char* name, std::optional<double> value) {
        if (value) append_exact(out += fmt::format(",\"{}\":", name), *value);
    };
    append("density", physics.density);
    append("friction", physics.friction);
    append("restitution", physics.restitution);
    for (const char* name : {"frictionAir", "frictionStatic"})
        append(name, number_property(main.shape->attributes(), name));
    if (!physics.category && !physics.mask && !physics.group) return;
    out += fmt::format(R"(,"collisionFilter":{{"group":{},"category":{},"mask":{}}})", physics.group.value_or(0),
                       physics.category.value_or(1), physics.mask.value_or(0xFFFFFFFF));
}

// Each item comes after a comma.
std::string matter_fixture_items(const MatterFixture& fixture) {
    std::string opening = ",\n {";
    const ShapeAttributes& attributes = fixture.shape->attributes();
    const std::string label = text_property(attributes, "body_label").empty() ? "" : text_property(attributes, "label");
    if (!label.empty()) opening += "\"label\":" + json_string(label) + ",";
    opening += fmt::format("\"isSensor\":{},", fixture.physics.role == Role::sensor);
    if (const std::optional<double> density = part_density(fixture.physics)) {
        append_exact(opening += "\"density\":", *density);
        opening += ',';
    }
    std::string polygons;
    std::string circles;
    for (std::size_t i = 0; i < fixture.pieces.size(); ++i) {
        const Piece piece = fixture.pieces[i];
        if (piece.size() == 1) {
            append_xy(circles += opening + "\"circle\":{", piece.vertices[0], append_exact);
            append_exact(circles += ",\"radius\":", piece.radius);
            circles += "}}";
            continue;
        }
        const char* separator = polygons.empty() ? "\n  [{" : ",\n  [{";
        for (const Vec2 vertex : piece.vertices) {
            append_xy(polygons += std::exchange(separator, "},{"), vertex, append_exact);
        }
        polygons += "}]";
    }
    return polygons.empty() ? circles : opening + "\"vertices\":[" + polygons + "]}" + circles;
}

// The one whose settings the body takes: the first that is no sensor, else the first.
const MatterFixture& main_fixture(const MatterBody& body) {
    const auto blocks = [](const MatterFixture& fixture) { return fixture.physics.role != Role::sensor; };
    const auto found = std::find_if(body.begin(), body.end(), blocks);
    return found == body.end() ? body[0] : *found;
}

void append_matter_body(std::string& out, const MatterBody& body) {
    const MatterFixture& main = main_fixture(body);
    const ShapeAttributes& attributes = main.shape->attributes();
    const std::string label = text_property(attributes, "body_label");
    append_json_string(out += R"({"type":"fromPhysicsEditor","label":)", label.empty() ? main.shape->id : label);
    append_matter_settings(out, main);
    append_xy(out += ",\"centerOfMass\":{", matter_centre(body), append_measured);
    // Matter copies every member onto the body, and `plugin` is the place that it leaves to others.
    std::string plugin;
    append_attributes(plugin, attributes);
    if (main.physics.role != Role::solid) append_json_string(plugin += ",\"role\":", role_name(main.physics.role));
    std::string fixtures;
    for (const MatterFixture& fixture : body) fixtures += matter_fixture_items(fixture);
    out += "},\"plugin\":{" + plugin.substr(1) + "},\"fixtures\":[" + fixtures.substr(1) + "]}";
}

void append_matter_place(std::string& out, const EngineMarker& marker) {
    append_xy(out += ',', marker.centre, append_measured);
    append_measured(out += ",\"width\":", marker.size.x);
    append_measured(out += ",\"height\":", marker.size.y);
}

}  // namespace

const char* unsupported_by_matter(const Piece& piece) {
    return piece.has_area() ? nullptr : piece.size() == 1 ? "point" : "line";
}

std::string phaser_json(const Baked& baked, const BakeOptions&) {
    std::string out = "{";
    std::set<std::string> keys;
    const auto append_key = [&](std::string key) {
        while (!keys.insert(key).second) key += '~';
        append_json_string(out += out.size() == 1 ? "\n" : ",\n", key);
        out += ':';
    };
    if (!baked.markers.empty()) {
        append_key("markers");
        out += markers_json(baked, append_matter_place);
    }
    for (const MatterBody& body : matter_bodies(baked)) {
        append_key(main_fixture(body).shape->id);
        append_matter_body(out, body);
    }
    return out + "\n}\n";
}

}  // namespace collide
