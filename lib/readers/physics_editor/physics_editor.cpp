// Each member of the root is a body: an object with `fixtures` (Matter) or a list of fixtures (Lime and P2). Bodies are
// definitions that share an origin, so each gets a space of its own.
#include "readers/physics_editor/physics_editor.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "readers/editor_scene.hpp"
#include "scene/roles.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Everything about a body or a fixture but its geometry.
Properties fixture_settings(const JsonValue& object) {
    constexpr std::array<std::string_view, 6> kStructure = {"type",   "fixtures", "vertices",
                                                            "circle", "shape",    "polygons"};
    Properties properties;
    for (const JsonValue& member : object.members()) {
        const bool structural = is_one_of(lower_case(member.key()), kStructure);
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
    if (parts.empty() && !fixture["vertices"].exists() && !fixture["polygons"].exists())
        fixture.expected("a fixture with vertices, polygons, a shape or a circle");
    return parts;
}

bool is_fixture(const JsonValue& value) {
    return value["shape"].is_list() || value["polygons"].is_list() || value["circle"].is_object();
}

// An object with fixtures, a list of them, or one alone. Any program's data may have a `shape` or `fixtures` of some
// other kind.
bool is_body(const JsonValue& value) {
    const JsonValue list = value.is_list() ? value : value["fixtures"];
    constexpr std::size_t kTriangleCoordinates = 6;
    if (!list.is_list()) return value["shape"].is_list() && value["shape"].items().size() >= kTriangleCoordinates;
    const std::vector<JsonValue> fixtures = list.items();
    if (value.is_list()) return !fixtures.empty() && is_fixture(fixtures[0]);
    return fixtures.empty() || std::any_of(fixtures.begin(), fixtures.end(), [](const JsonValue& fixture) {
               return is_fixture(fixture) || fixture["vertices"].is_list() || fixture.mentions("label");
           });
}

// Fixtures with like physics become one shape, whose `part_labels` keeps their labels if they differ.
void list_part_labels(std::vector<PropertiedPart>& parts, const SourceLocation& place, ReadContext& context) {
    std::map<Properties, std::vector<PropertiedPart*>> groups;
    for (PropertiedPart& part : parts) groups[physics_of(part.properties)].push_back(&part);
    for (const auto& group : groups) {
        std::vector<std::string> labels;
        for (const PropertiedPart* part : group.second) {
            const auto label = part->properties.find("label");
            labels.push_back(label == part->properties.end() ? R"("")" : label->second);
        }
        if (std::adjacent_find(labels.begin(), labels.end(), std::not_equal_to()) == labels.end()) continue;
        const std::string list = fmt::format("[{}]", fmt::join(labels, ","));
        context.spend_text(list.size() * labels.size(), place);
        for (PropertiedPart* part : group.second) part->properties["part_labels"] = list;
    }
}

// `bake --target phaser` lists markers beside the bodies.
bool is_marker_list(const JsonValue& value) {
    return value.key() == "markers" && value.is_list() && !value.items().empty() && value.items()[0].mentions("id");
}

void add_baked_marker(const JsonValue& marker, EditorScene& scene) {
    const Vec2 size{marker["width"].length(), marker["height"].length()};
    Properties properties;
    if (marker["properties"].is_object()) {
        for (const JsonValue& member : marker["properties"].members())
            properties[std::string(member.key())] = member.json();
    }
    Part part{Point{}, {read_x_and_y(marker), marker["rotation"].number_or(0)}};
    if (size != Vec2{}) part.geometry = Box{size};
    scene.add(
        {marker["id"].text(), marker["layer"].text(), marker["space"].text_or(""), location_of(marker), Role::marker},
        std::move(part), properties);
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
    if (root.mentions("rigidBodies") && root.mentions("dynamicObjects"))
        source.at(0).fail("unknown-format", "this is from Physics Body Editor, whose format is named bodyeditor");
    EditorScene scene(source);
    for (const JsonValue& body : root.members()) {
        if (!body.is_object() && !body.is_list()) continue;  // `generator_info`
        if (is_marker_list(body)) {
            body.each_item([&](const JsonValue& marker) { add_baked_marker(marker, scene); });
            continue;
        }
        const std::string name(body.key().empty() ? "body" : body.key());
        const SourceLocation place{source.name, body.line(), name};
        const JsonValue fixtures = body.is_list() ? body : body["fixtures"];
        const bool is_lone_fixture = !fixtures.exists() && is_fixture(body);
        if (!fixtures.is_list() && !is_lone_fixture) fixtures.expected("a list of fixtures");
        Properties of_body = body.is_list() ? Properties() : fixture_settings(body);
        // A fixture's own label replaces `label`. This also tells a bake which shapes are one body.
        if (of_body.contains("label") && body["label"].is_text()) {
            of_body["body_label"] = of_body["label"];
        } else if (body["isStatic"].json() == "false") {
            of_body["body_label"] = quote_json(name);
        }
        std::vector<PropertiedPart> parts;
        for (const JsonValue& fixture : is_lone_fixture ? std::vector{body} : fixtures.items()) {
            const Properties properties = overlaid(of_body, fixture_settings(fixture));
            std::vector<Part> pieces = fixture_parts(fixture);
            if (pieces.empty())
                source.context.warn({source.name, fixture.line(), name}, "no-geometry", "a fixture has no polygons");
            for (Part& part : pieces) {
                spend_on(properties, place, source.context);
                parts.push_back({std::move(part), properties});
            }
        }
        if (!is_lone_fixture && fixtures.items().empty())
            source.context.warn(place, "no-geometry", "the body has no fixtures");
        list_part_labels(parts, place, source.context);
        const bool is_one_way = body["plugin"]["role"].json() == quote_json(role_name(Role::one_way));
        scene.add_by_physics({.id = name,
                              .space = name,
                              .place = place,
                              .role = is_one_way ? std::optional(Role::one_way) : std::nullopt},
                             std::move(parts), [](std::vector<Part> members) { return joined(std::move(members)); });
    }
    return scene.finish();
}

}  // namespace collide
