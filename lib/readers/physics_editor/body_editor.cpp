#include "readers/physics_editor/body_editor.hpp"

#include <algorithm>

#include "readers/editor_scene.hpp"

namespace collide {
namespace {

// `shapes` has the same again, as it was drawn; games load these.
std::vector<Part> rigid_body_parts(const JsonValue& body) {
    std::vector<Part> parts;
    body["polygons"].each_item([&](const JsonValue& polygon) {
        Ring ring = polygon.vectors<2>(1);
        if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
        parts.push_back(ring_part(std::move(ring)));
    });
    body["circles"].each_item([&](const JsonValue& circle) {
        parts.push_back({Circle{circle["r"].length()}, {{circle["cx"].number(), circle["cy"].number()}}});
    });
    return parts;
}

}  // namespace

Evidence recognise_body_editor(const JsonInput& input) {
    const JsonValue bodies = input.root()["rigidBodies"];
    if (!bodies.is_list()) return Evidence::none;
    bool found = input.root().mentions("dynamicObjects");
    bodies.each_item(
        [&](const JsonValue& body) { found = found || (body.mentions("name") && body.mentions("polygons")); });
    return found ? Evidence::own_key : Evidence::none;
}

Scene read_body_editor(const JsonValue& root, const Source& source) {
    if (!root["rigidBodies"].is_list()) root["rigidBodies"].expected("a list of bodies");
    EditorScene bodies(source);
    UniqueNames names;
    root["rigidBodies"].each_item([&](const JsonValue& body) {
        const std::string written = body["name"].text_or("");
        const std::string name = names.claim(written.empty() ? "body" : written);
        const SourceLocation place{source.name, body.line(), name};
        std::vector<Part> parts = rigid_body_parts(body);
        if (parts.empty()) return source.context.warn(place, "no-geometry", "the body has no polygons or circles");
        Properties properties;
        for (const std::string_view key : {"imagePath", "origin"}) {
            if (body[key].exists()) properties[std::string(key)] = body[key].json();
        }
        bodies.add({.id = name, .space = name, .place = place}, joined(std::move(parts)), properties);
    });
    Scene scene = bodies.finish();
    scene.settings.y_axis = YAxis::up;
    return scene;
}

}  // namespace collide
