// Each member of the root is a body: an object with `fixtures` (Matter) or a list of fixtures (Lime and P2). Bodies are
// definitions that share an origin, so each gets a space of its own.
#include "readers/physics_editor/physics_editor.hpp"

#include <algorithm>
#include <array>

#include "readers/editor_scene.hpp"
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
        if (!structural && member.exists() && member.json() != "\"\"")
            properties[std::string(member.key())] = member.json();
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
        ring.push_back(flat ? Vec2{items[i].number(), items[i + 1].number()} : items[i].vector<2>());
    }
    if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
    return ring_part(std::move(ring));
}

std::vector<Part> fixture_parts(const JsonValue& fixture) {
    std::vector<Part> parts;
    if (const JsonValue circle = fixture["circle"]; circle.exists()) {
        const double radius = circle["radius"].length();
        parts.push_back(
            {Circle{radius}, {circle["position"].exists() ? circle["position"].vector<2>() : read_x_and_y(circle)}});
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

// An object with fixtures, or a list of them.
bool is_body(const JsonValue& value) {
    if (!value.is_list()) return value.mentions("fixtures");
    const std::vector<JsonValue> fixtures = value.items();
    return !fixtures.empty() &&
           (fixtures[0].mentions("shape") || fixtures[0].mentions("polygons") || fixtures[0].mentions("circle"));
}

}  // namespace

Evidence recognise_physics_editor(const JsonInput& input) {
    if (input.root().mentions("generator_info")) return Evidence::signature;
    bool found = false;
    if (input.root().is_object())
        input.root().each_member([&](const JsonValue& member) { found = found || is_body(member); });
    return found ? Evidence::structure : Evidence::none;
}

Scene read_physics_editor(const JsonValue& root, const Source& source) {
    EditorScene scene(source);
    for (const JsonValue& body : root.members()) {
        if (!body.is_object() && !body.is_list()) continue;  // `generator_info`
        const std::string name(body.key().empty() ? "body" : body.key());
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
