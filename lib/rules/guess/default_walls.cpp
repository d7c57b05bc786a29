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

std::string layer_what(const Shape& shape) {
    return literal_term(shape.attributes().layer);
}

// A WHAT for each of its classes.
std::vector<std::string> class_whats(const Shape& shape) {
    constexpr std::string_view kGodotWalls[] = {"StaticBody", "StaticBody2D", "StaticBody3D"};
    std::vector<std::string> whats;
    for (const std::string& name : texts_of_key("class", shape.id, shape.attributes())) {
        if (!name.empty() && !is_one_of(name, kGodotWalls)) whats.push_back("class=" + literal_term(name));
    }
    return whats;
}

void add_class(std::set<std::string>& whats, const Shape& shape) {
    if (shape.attributes().layer_is_class) {
        whats.insert(layer_what(shape));
    } else if (const std::vector<std::string> classes = class_whats(shape); !classes.empty()) {
        whats.insert(classes.front());
    }
}

// Most tiles are rightly walls, so only those count that seem to be something else.
std::set<std::string> doubtful_tiles(const Scene& scene) {
    const auto is_default_wall = [](const Shape& shape) {
        return is_tile_layer(shape.part) && is_solid_by_default(shape.attributes());
    };
    if (std::none_of(scene.shapes.begin(), scene.shapes.end(), is_default_wall)) return {};
    const RoleGuesses guesses = guess_roles(scene);
    std::set<std::string> whats;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (guesses[i].role == Role::solid || !is_default_wall(shape)) continue;
        if (guesses[i].key == "class") {
            add_class(whats, shape);
        } else {
            whats.insert(layer_what(shape));
        }
    }
    return whats;
}

std::set<std::string> whats_of_other_roles(const Scene& scene) {
    std::set<std::string> whats;
    const ShapeAttributes* seen = nullptr;
    for (const Shape& shape : scene.shapes) {
        if (&shape.attributes() == seen) continue;
        seen = &shape.attributes();
        if (role_of(*seen) == Role::solid) continue;
        whats.insert(layer_what(shape));
        for (std::string& what : class_whats(shape)) whats.insert(std::move(what));
    }
    return whats;
}

}  // namespace

DefaultWalls find_default_walls(const Scene& scene) {
    DefaultWalls walls{doubtful_tiles(scene), whats_of_other_roles(scene)};
    const ShapeAttributes* seen = nullptr;
    for (const Shape& shape : scene.shapes) {
        if (&shape.attributes() == seen || holds_tiles(shape.part) || is_tile_layer(shape.part)) continue;
        seen = &shape.attributes();
        if (is_solid_by_default(*seen)) add_class(walls.whats, shape);
    }
    return walls;
}

void add_default_walls(DefaultWalls& all, const DefaultWalls& more) {
    all.whats.insert(more.whats.begin(), more.whats.end());
    all.not_solid.insert(more.not_solid.begin(), more.not_solid.end());
}

Diagnostic default_walls_note(const DefaultWalls& walls) {
    std::vector<std::string> whats;
    whats.reserve(walls.whats.size());
    for (const std::string& what : walls.whats)
        whats.push_back(walls.not_solid.contains(what) ? what + "+role=solid" : what);
    return {.severity = Severity::note,
            .code = "solid-by-default",
            .message = fmt::format("shapes with no role are baked as walls: \"{}\"; say what each is for with --role "
                                   "ROLE:WHAT, where ROLE is solid, one_way, sensor, marker or decor",
                                   fmt::join(whats, "\", \""))};
}

}  // namespace collide
