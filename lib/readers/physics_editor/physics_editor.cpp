// Each member of the root is a body: an object with `fixtures` (Matter) or a list of fixtures (Lime and P2). Bodies are
// definitions that share an origin, so each gets a space of its own.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "readers/editor_scene.hpp"
#include "readers/editors.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Everything about a body or a fixture but its geometry.
Properties fixture_settings(const JsonValue& object) {
    constexpr std::array<std::string_view, 6> kStructure = {"type",   "fixtures", "vertices",
                                                            "circle", "shape",    "polygons"};
    Properties properties;
    for (const JsonValue& member : object.members()) {
        const bool structural =
            std::find(kStructure.begin(), kStructure.end(), lower_case(member.key())) != kStructure.end();
        if (!structural && member.exists() && member.json() != "\"\"") properties[member.key()] = member.json();
    }
    return properties;
}

// A list of points, or of their coordinates one after another.
Part fixture_piece(const JsonValue& list) {
    const std::vector<JsonValue> items = list.items();
    const bool flat = !items.empty() && !items.front().is_object() && !items.front().is_list();
    if (items.empty() || (flat && items.size() % 2 != 0)) list.expected("an x and a y for each vertex");
    Ring ring;
    for (std::size_t i = 0; i < items.size(); i += flat ? 2 : 1) {
        ring.push_back(flat ? Vec2{items[i].coordinate(), items[i + 1].coordinate()} : read_point(items[i]));
    }
    if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
    return ring_part(std::move(ring));
}

std::vector<Part> fixture_parts(const JsonValue& fixture) {
    std::vector<Part> parts;
    if (const JsonValue circle = fixture["circle"]; circle.exists()) {
        const double radius = circle["radius"].coordinate();
        if (radius < 0) circle["radius"].expected("a number, 0 or more");
        parts.push_back({Circle{radius}, {read_point(circle["position"].exists() ? circle["position"] : circle)}});
    }
    if (fixture["shape"].exists()) parts.push_back(fixture_piece(fixture["shape"]));
    for (const std::string_view key : {"vertices", "polygons"}) {
        const std::vector<JsonValue> pieces = fixture[key].items();
        if (!pieces.empty() && !pieces.front().is_list()) {
            parts.push_back(fixture_piece(fixture[key]));
            continue;
        }
        for (const JsonValue& piece : pieces) parts.push_back(fixture_piece(piece));
    }
    if (parts.empty()) fixture.expected("a fixture with vertices, polygons, a shape or a circle");
    return parts;
}

}  // namespace

Scene read_physics_editor(const JsonValue& root, const Source& source) {
    EditorScene scene(source);
    for (const JsonValue& body : root.members()) {
        if (!body.is_object() && !body.is_list()) continue;  // `generator_info`
        const std::string name = body.key().empty() ? "body" : body.key();
        const SourceLocation place{source.name, body.line(), name};
        const JsonValue fixtures = body.is_list() ? body : body["fixtures"];
        if (!fixtures.is_list()) fixtures.expected("a list of fixtures");
        const Properties of_body = body.is_list() ? Properties() : fixture_settings(body);
        std::vector<PropertiedPart> parts;
        fixtures.each_item([&](const JsonValue& fixture) {
            const Properties properties = overlaid(of_body, fixture_settings(fixture));
            for (Part& part : fixture_parts(fixture)) {
                spend_on(properties, place, source.context);
                parts.push_back({std::move(part), properties});
            }
        });
        if (parts.empty()) source.context.warn(place, "no-geometry", "the body has no fixtures");
        scene.add_by_physics({.id = name, .space = name, .place = place}, std::move(parts),
                             [](std::vector<Part> members) { return joined(std::move(members)); });
    }
    return scene.finish();
}

}  // namespace collide
