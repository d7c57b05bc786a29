#include "rules/guess/roles.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "json/value.hpp"
#include "scene/properties.hpp"
#include "scene/roles.hpp"
#include "scene/what.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

enum class Form : std::uint8_t { area, point, line, tiles };

Form form_of(const Part& part) {
    if (std::holds_alternative<Point>(part.geometry)) return Form::point;
    if (std::holds_alternative<Polyline>(part.geometry)) return Form::line;
    return is_tile_layer(part) ? Form::tiles : Form::area;
}

// All that one shape says about itself.
struct Clues {
    Form form = Form::area;
    bool is_settled = false;  // by a role, by its physics or by Godot
    Role role = Role::solid;
    bool is_picture = false;
    bool is_drawn = false;  // a tile object whose tile has collision shapes
    bool is_entity = false;
    bool is_int_grid = false;
    bool is_named = false;  // it has a class or a name
    std::optional<Meaning> of_class;
    std::optional<Meaning> of_name;
    std::optional<Meaning> of_layer;
    bool in_collision_layer = false;
    std::string body_key;  // a property that says whether it collides
    bool collides = true;
};

// An IntGrid's shapes are LEVEL/LAYER/VALUE, and have the value's name for a layer.
std::string_view int_grid_layer(std::string_view id) {
    id = id.substr(0, id.rfind('/'));
    return id.substr(id.rfind('/') + 1);
}

void read_properties(const std::string& properties, Clues& clues) {
    if (!properties.starts_with('{')) return;
    const JsonDocument file({properties}, {});
    bool is_explicit = false;
    file.root().each_member([&](const JsonValue& member) {
        const std::string_view key = member.key();
        if (member.is_text() && (key == "class" || key == "name")) {
            (key == "class" ? clues.of_class : clues.of_name) = meaning_of(member.text_view());
            clues.is_named = true;
        } else if (key == "tile") {
            clues.is_drawn = !clues.is_picture && member.is_text();
        } else if (key == "value") {
            clues.is_int_grid = clues.form == Form::tiles;
        } else if (!is_explicit && is_collision_property(key) && (member.is_flag() || member.is_text())) {
            const std::string value = lower_case(shown_value(member.json()));
            clues.body_key = key;
            clues.collides = !value.empty() && value != "false" && value != "none" && value != "0";
            is_explicit = true;
        } else if (clues.body_key.empty() && physics_property(key) == PhysicsProperty::friction) {
            clues.body_key = key;
        }
    });
}

Clues clues_of(const Shape& shape, Form form) {
    const ShapeAttributes& attributes = shape.attributes();
    Clues clues{.form = form, .role = role_of(attributes)};
    clues.is_settled = attributes.role || clues.role != Role::solid || !attributes.sources.empty();
    clues.is_picture = attributes.is_picture;
    clues.is_entity = attributes.layer_is_class;
    clues.of_layer = meaning_of(attributes.layer);
    if (!clues.is_settled) read_properties(attributes.properties, clues);
    // An entity's fields are the game's own.
    if (clues.is_entity) clues.of_class = clues.of_name = std::nullopt;
    clues.in_collision_layer = !clues.is_entity && clues.of_layer == Meaning::collision;
    if (clues.is_int_grid && meaning_of(int_grid_layer(shape.id)) == Meaning::collision)
        clues.in_collision_layer = true;
    return clues;
}

// What the rest of the scene says.
struct Setting {
    bool has_collision_layer = false;
    bool pictures_have_bodies = false;
    bool has_other_tiles = false;  // than those on layers of art
};

RoleGuess by_meaning(Meaning meaning, const Clues& clues, std::string key) {
    if (meaning == Meaning::platform && clues.form == Form::line)
        return {Role::one_way, "a line that is named as a platform", meaning, std::move(key)};
    if (meaning == Meaning::art && clues.is_drawn) return {Role::solid, "tiles with collision shapes"};
    // Whatever has a name or a shape of its own is there for the game to find.
    const bool is_kept = meaning == Meaning::art && (!clues.is_picture || clues.is_named);
    return {is_kept ? Role::marker : usual_role(meaning), describe(meaning), meaning, std::move(key)};
}

bool can_be_of_tiles(std::optional<Meaning> meaning) {
    return meaning && usual_role(*meaning) != Role::marker && usual_role(*meaning) != Role::decor;
}

RoleGuess guess_for_tiles(const Clues& clues, const Setting& setting) {
    // A game's solid tiles are often used behind it too.
    if (clues.of_layer == Meaning::art && setting.has_other_tiles && !clues.is_int_grid)
        return {Role::decor, "named as art, and another layer has tiles that collide", Meaning::art};
    const bool is_ledge = clues.of_class == Meaning::ledge || clues.of_layer == Meaning::ledge;
    if (!clues.body_key.empty() && clues.collides && !is_ledge) return {};
    if (can_be_of_tiles(clues.of_class)) return by_meaning(*clues.of_class, clues, "class");
    if (can_be_of_tiles(clues.of_layer)) return by_meaning(*clues.of_layer, clues, {});
    if (clues.in_collision_layer) return {Role::solid, "in the layer that is named for collision"};
    if (clues.is_int_grid && setting.has_collision_layer) return {Role::sensor, "another layer is named for collision"};
    return {};
}

RoleGuess guess_from(const Clues& clues, const Setting& setting) {
    if (clues.is_settled) return {clues.role, {}, clues.of_layer};
    if (clues.form == Form::tiles) return guess_for_tiles(clues, setting);
    const bool is_point = clues.form == Form::point;
    const auto fits = [&](std::optional<Meaning> meaning) {
        return meaning && (!is_point || usual_role(*meaning) != Role::solid);
    };
    if (clues.of_class == Meaning::actor && clues.of_name == Meaning::spawn)
        return by_meaning(Meaning::spawn, clues, "name");
    // A wall may well be called "left of the exit", or be of the class "light_pole".
    const bool is_among_walls = clues.in_collision_layer || clues.of_layer == Meaning::wall;
    const bool is_vague = clues.of_class == Meaning::art || clues.of_class == Meaning::place;
    if (fits(clues.of_class) && (is_point || !is_among_walls || !is_vague))
        return by_meaning(*clues.of_class, clues, "class");
    if (fits(clues.of_name) && (is_point || !is_among_walls || clues.of_name == Meaning::ledge))
        return by_meaning(*clues.of_name, clues, "name");
    if (!clues.body_key.empty() && !is_point) {
        return clues.collides ? RoleGuess{Role::solid, "its properties give it a body", {}, clues.body_key}
                              : RoleGuess{Role::marker, "its properties deny it a body", {}, clues.body_key};
    }
    const bool is_bare_picture = clues.is_picture && !clues.is_named && !clues.in_collision_layer;
    const bool has_other_solids = setting.has_collision_layer || setting.pictures_have_bodies;
    const bool layer_is_solid = clues.of_layer && usual_role(*clues.of_layer) == Role::solid;
    if (is_bare_picture && has_other_solids && (!clues.of_layer || layer_is_solid)) {
        // A marker is in the snapshot, so a floor that gets a body later is noticed.
        return {layer_is_solid ? Role::marker : Role::decor,
                setting.has_collision_layer ? "only pictures, and another layer is named for collision"
                                            : "only pictures, where others have a body"};
    }
    if (fits(clues.of_layer)) return by_meaning(*clues.of_layer, clues, {});
    if (is_point) return {Role::marker, "points"};
    if (clues.is_picture) return {Role::marker, "pictures with no collision shapes"};
    if (clues.is_entity) return {Role::marker, "an entity that is not named as a solid"};
    if (setting.has_collision_layer && !clues.is_drawn) return {Role::marker, "another layer is named for collision"};
    return {};
}

}  // namespace

bool is_tile_layer(const Part& part) {
    const auto* compound = std::get_if<Compound>(&part.geometry);
    if (compound == nullptr) return std::holds_alternative<Tilemap>(part.geometry);
    // The cells of an isometric or hexagonal map are instances.
    return !compound->parts.empty() && std::all_of(compound->parts.begin(), compound->parts.end(), [](const Part& one) {
        return std::holds_alternative<Tilemap>(one.geometry) || std::holds_alternative<Instance>(one.geometry);
    });
}

RoleGuesses guess_roles(const Scene& scene) {
    RoleGuesses result;
    result.of_shape.reserve(scene.shapes.size());
    std::vector<Clues> all;
    std::map<std::tuple<const ShapeAttributes*, Form, std::string_view>, std::uint32_t> known;
    Setting setting;
    for (const Shape& shape : scene.shapes) {
        const Form form = form_of(shape.part);
        const std::string_view grid = form == Form::tiles ? int_grid_layer(shape.id) : std::string_view();
        const auto [entry, is_new] =
            known.try_emplace({&shape.attributes(), form, grid}, static_cast<std::uint32_t>(all.size()));
        result.of_shape.push_back(entry->second);
        if (!is_new) continue;
        const Clues& clues = all.emplace_back(clues_of(shape, form));
        setting.has_collision_layer |= clues.in_collision_layer;
        setting.has_other_tiles |=
            form == Form::tiles && clues.of_layer != Meaning::art && guess_from(clues, {}).role == Role::solid;
        setting.pictures_have_bodies |= clues.is_picture && !clues.body_key.empty() && clues.collides;
    }
    result.guesses.reserve(all.size());
    for (const Clues& clues : all) result.guesses.push_back(guess_from(clues, setting));
    return result;
}

}  // namespace collide
