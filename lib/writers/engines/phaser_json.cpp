#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "writers/engines/engine_text.hpp"

namespace collide {
namespace {

// Matter weighs a circle as the regular polygon that it draws for it.
double matter_circle_area(double radius) {
    const double sides = 2 * std::ceil(std::clamp(radius, 10.0, 25.0) / 2);
    return sides / 2 * radius * radius * direction_at(360 / sides).y;
}

// Where Matter puts the body's origin. Parts that overlap count twice, as they do there.
Vec2 matter_centre(const Pieces& pieces) {
    const Vec2 base = pieces[0].vertices[0];
    Vec2 moment;
    double area = 0;
    const auto weigh = [&](double part_area, Vec2 offset) {
        area += part_area;
        moment += offset * part_area;
    };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const RingView at = pieces[i].vertices;
        if (at.size() == 1) weigh(matter_circle_area(pieces[i].radius), at[0] - base);
        for (std::size_t k = 2; k < at.size(); ++k) {
            weigh(cross(at[k - 1] - at[0], at[k] - at[0]) / 2,
                  ((at[0] - base) + (at[k - 1] - base) + (at[k] - base)) / 3);
        }
    }
    return area > 0 ? base + moment / area : base;
}

void append_xy(std::string& out, Vec2 point, void (*append_number)(std::string&, double)) {
    append_number(out += "\"x\":", point.x);
    append_number(out += ",\"y\":", point.y);
}

void append_matter_settings(std::string& out, const EnginePhysics& physics) {
    out += fmt::format(R"(,"isStatic":{},"isSensor":{})", physics.is_static, physics.sensor);
    if (physics.density) append_exact(out += ",\"density\":", *physics.density);
    if (physics.friction) append_exact(out += ",\"friction\":", *physics.friction);
    if (physics.restitution) append_exact(out += ",\"restitution\":", *physics.restitution);
    if (!physics.category && !physics.mask && !physics.group) return;
    out += fmt::format(R"(,"collisionFilter":{{"group":{},"category":{},"mask":{}}})", physics.group.value_or(0),
                       physics.category.value_or(1), physics.mask.value_or(0xFFFFFFFF));
}

void append_matter_fixtures(std::string& out, const Pieces& pieces, bool sensor) {
    const std::string opening = fmt::format("\n {{\"isSensor\":{},", sensor);
    std::string polygons;
    std::string circles;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (pieces[i].size() == 1) {
            append_xy(circles += "," + opening + "\"circle\":{", pieces[i].vertices[0], append_exact);
            append_exact(circles += ",\"radius\":", pieces[i].radius);
            circles += "}}";
            continue;
        }
        const char* separator = polygons.empty() ? "\n  [{" : ",\n  [{";
        for (const Vec2 vertex : pieces[i].vertices) {
            append_xy(polygons += std::exchange(separator, "},{"), vertex, append_exact);
        }
        polygons += "}]";
    }
    out += ",\"fixtures\":[";
    out += polygons.empty() ? circles.substr(1) : opening + "\"vertices\":[" + polygons + "]}" + circles;
    out += ']';
}

}  // namespace

const char* unsupported_by_matter(const Piece& piece) {
    return piece.has_area() ? nullptr : piece.size() == 1 ? "point" : "line";
}

std::string phaser_json(const Baked& baked, const BakeOptions&) {
    std::string out = "{";
    for (std::size_t i = 0; i < baked.bodies.size(); ++i) {
        const Pieces pieces = without_capsules(baked.bodies[i].geometry.pieces);
        if (pieces.empty()) continue;
        const Shape& shape = baked.scene.shapes[i];
        const ShapeAttributes& attributes = shape.attributes();
        const EnginePhysics physics = engine_physics(attributes.properties);
        append_json_string(out += out.size() == 1 ? "\n" : ",\n", shape.id);
        append_json_string(out += R"(:{"type":"fromPhysicsEditor","label":)", shape.id);
        append_matter_settings(out, physics);
        append_xy(out += ",\"centerOfMass\":{", matter_centre(pieces), append_measured);
        // Matter copies every member onto the body, and `plugin` is the place that it leaves to others.
        append_json_string(out += R"(},"plugin":{"layer":)", attributes.layer);
        if (!attributes.space.empty()) append_json_string(out += ",\"space\":", attributes.space);
        if (!attributes.properties.empty()) out += ",\"properties\":" + attributes.properties;
        append_matter_fixtures(out += '}', pieces, physics.sensor);
        out += '}';
    }
    return out + "\n}\n";
}

}  // namespace collide
