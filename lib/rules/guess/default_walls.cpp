#include "rules/guess/default_walls.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/guess/roles.hpp"
#include "scene/roles.hpp"
#include "scene/what.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

bool holds_tiles(const Part& part) {
    const auto* compound = std::get_if<Compound>(&part.geometry);
    return compound != nullptr ? std::any_of(compound->parts.begin(), compound->parts.end(), holds_tiles)
                               : std::holds_alternative<Tilemap>(part.geometry);
}

bool is_solid_by_default(const ShapeAttributes& attributes) {
    return !attributes.role && role_of(attributes) == Role::solid;
}

// Empty if it has none.
std::string class_what(const Shape& shape) {
    const ShapeAttributes& attributes = shape.attributes();
    if (attributes.layer_is_class) return literal_term(attributes.layer);
    const std::vector<std::string> classes = texts_of_key("class", shape.id, attributes);
    const std::string name = classes.empty() ? "" : classes.front();
    constexpr std::string_view kGodotWalls[] = {"StaticBody", "StaticBody2D", "StaticBody3D"};
    return name.empty() || is_one_of(name, kGodotWalls) ? "" : "class=" + literal_term(name);
}

// Most tiles are rightly walls, so only those count that seem to be something else.
DefaultWalls doubtful_tiles(const Scene& scene) {
    const auto is_default_wall = [](const Shape& shape) {
        return is_tile_layer(shape.part) && is_solid_by_default(shape.attributes());
    };
    if (std::none_of(scene.shapes.begin(), scene.shapes.end(), is_default_wall)) return {};
    const RoleGuesses guesses = guess_roles(scene);
    DefaultWalls walls;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (guesses[i].role == Role::solid || !is_default_wall(shape)) continue;
        walls.insert(guesses[i].key == "class" ? class_what(shape) : literal_term(shape.attributes().layer));
    }
    return walls;
}

}  // namespace

DefaultWalls find_default_walls(const Scene& scene) {
    DefaultWalls walls = doubtful_tiles(scene);
    const ShapeAttributes* seen = nullptr;
    for (const Shape& shape : scene.shapes) {
        if (&shape.attributes() == seen || holds_tiles(shape.part) || is_tile_layer(shape.part)) continue;
        seen = &shape.attributes();
        if (!is_solid_by_default(*seen)) continue;
        if (std::string what = class_what(shape); !what.empty()) walls.insert(std::move(what));
    }
    return walls;
}

Diagnostic default_walls_note(const DefaultWalls& walls) {
    // Without the last term, a WHAT would also take over the ledges and sensors of its class or layer.
    std::vector<std::string> whats(walls.begin(), walls.end());
    for (std::string& what : whats) what += "+role=solid";
    return {.severity = Severity::note,
            .code = "solid-by-default",
            .message = fmt::format("shapes with no role are baked as walls: \"{}\"; say what each is for with --role "
                                   "ROLE:WHAT, where ROLE is solid, one_way, sensor, marker or decor",
                                   fmt::join(whats, "\", \""))};
}

}  // namespace collide
