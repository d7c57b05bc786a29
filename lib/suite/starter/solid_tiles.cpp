#include "suite/starter/solid_tiles.hpp"

#include <algorithm>
#include <optional>

#include "rules/guess/roles.hpp"
#include "rules/prepared_scene.hpp"
#include "rules/world_shape.hpp"
#include "scene/what.hpp"

namespace collide {
namespace {

std::string chosen_name(const std::string& choice) {
    return choice.substr(choice.find('=') + 1);
}

std::optional<Meaning> meaning_of_choice(const std::string& choice) {
    if (!choice.starts_with("property=")) return meaning_of(chosen_name(choice));
    return is_collision_property(chosen_name(choice)) ? std::optional(Meaning::collision) : std::nullopt;
}

bool is_int_grid(const Shape& shape) {
    return is_tile_layer(shape.part) && shape.id.find('/') != std::string::npos &&
           !value_of_key("value", shape.id, shape.attributes()).empty() &&
           !value_of_key("level", shape.id, shape.attributes()).empty();
}

// Why the layer is walked on, if it is. Nothing is said of a platformer's ground.
std::string why_it_is_a_floor(const std::string& path, const std::string& choice, bool has_walls,
                              SolidTiles& tiles_seen) {
    const std::unique_ptr<const PreparedScene> level =
        PreparedScene::prepare(read_scene(path, {.solid = {solid_rule_for(choice)}}));
    const Scene& scene = level->scene();
    const RoleGuesses roles = guess_roles(scene);
    ShapeIndices ground;
    ShapeIndices figures;
    double area = 0;
    Bounds3 bounds;
    for (std::uint32_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (is_tile_layer(shape.part) && shape.attributes().layer == chosen_name(choice)) {
            ground.push_back(i);
            area += world_shape_extent(world_shape_of(shape.part));
            bounds.add(level->bounds(i));
        } else if (roles[i].meaning == Meaning::spawn || roles[i].meaning == Meaning::actor) {
            figures.push_back(i);
        }
    }
    const auto is_sunk = [&](std::uint32_t figure) {
        const Vec3 size = level->bounds(figure).size();
        return std::any_of(ground.begin(), ground.end(), [&](std::uint32_t tiles) {
            const IndexPair pair{figure, tiles};
            const std::vector<Contact<3>> found = level->contacts_of({&pair, 1}, 0);
            return !found.empty() && found[0].kind == ContactKind::overlap &&
                   found[0].amount > std::min(size.x, size.y) / 2;
        });
    };
    if (2 * static_cast<std::size_t>(std::count_if(figures.begin(), figures.end(), is_sunk)) > figures.size())
        return "a floor, since characters stand within it";
    if (!figures.empty()) {
        tiles_seen.stood_on.insert(choice);
        return {};
    }
    double whole = 0;
    for (const Level& one : scene.levels) whole += one.bounds.empty() ? 0 : one.bounds.size().x * one.bounds.size().y;
    if (!bounds.empty()) whole = std::max(whole, bounds.size().x * bounds.size().y);
    if (2 * area >= whole) return "a floor, since it covers half the level or more";
    return has_walls ? "perhaps a floor, since another layer is named as a wall" : "";
}

}  // namespace

SolidTiles guess_solid_tiles(const std::string& path, const Scene& plain) {
    SolidTiles result;
    std::set<std::string> shaped;  // layers
    bool has_collision_layer = false;
    for (const Shape& shape : plain.shapes) {
        const ShapeAttributes& attributes = shape.attributes();
        if (is_int_grid(shape)) return {};
        if (is_tile_layer(shape.part)) shaped.insert("layer=" + attributes.layer);
        has_collision_layer |= !attributes.layer_is_class && meaning_of(attributes.layer) == Meaning::collision;
    }
    // A rule that could match any tile, and matches none, has them all looked at.
    read_scene(path, {.solid = {"property=\n"},
                      .on_solid_choice = [&](const std::string& choice) { result.choices.insert(choice); }});
    const auto choose = [&](const std::string& choice, Meaning meaning) {
        result.chosen.insert(choice);
        result.guesses.push_back({"tiles", choice, std::string(describe(meaning))});
    };
    bool has_walls = false;
    bool has_platforms = false;
    for (const std::string& choice : result.choices) {
        const std::optional<Meaning> meaning = meaning_of_choice(choice);
        const bool is_layer = choice.starts_with("layer=");
        if (meaning == Meaning::collision || (meaning == Meaning::wall && !is_layer)) choose(choice, *meaning);
        has_collision_layer |= is_layer && meaning == Meaning::collision;
        has_walls |= is_layer && meaning == Meaning::wall;
        has_platforms |= is_layer && (meaning == Meaning::platform || meaning == Meaning::ledge);
    }
    const std::string excluded = has_collision_layer      ? "another layer is named for collision"
                                 : !result.chosen.empty() ? "only the tiles that are marked as solid are"
                                                          : "";
    for (const std::string& choice : result.choices) {
        const std::optional<Meaning> meaning = meaning_of_choice(choice);
        if (!meaning || !choice.starts_with("layer=") || result.chosen.contains(choice) || shaped.contains(choice))
            continue;
        if (meaning == Meaning::ledge) {
            choose(choice, *meaning);
        } else if (meaning == Meaning::ladder || meaning == Meaning::hazard || meaning == Meaning::pickup) {
            if (excluded.empty()) choose(choice, *meaning);
        } else if (meaning == Meaning::wall || meaning == Meaning::platform || meaning == Meaning::ground) {
            std::string objection = excluded;
            if (objection.empty() && meaning == Meaning::ground)
                objection = why_it_is_a_floor(path, choice, has_walls && !has_platforms, result);
            if (objection.empty()) {
                choose(choice, *meaning);
                continue;
            }
            result.guesses.push_back({"left out", choice, std::move(objection)});
            if (meaning == Meaning::ground && (has_collision_layer || excluded.empty())) result.floors.insert(choice);
        }
    }
    for (const std::string& choice : result.choices) {
        const auto is_said = [&](const Guess& guess) { return guess.what == choice; };
        if (choice.starts_with("layer=") && !shaped.contains(choice) && std::ranges::none_of(result.guesses, is_said))
            result.guesses.push_back(
                {"left out", choice, excluded.empty() ? "nothing says that it is solid" : excluded});
    }
    return result;
}

void agree_on_floors(std::span<SolidTiles* const> levels) {
    std::set<std::string> floors;
    for (const SolidTiles* level : levels) floors.insert(level->floors.begin(), level->floors.end());
    for (SolidTiles* level : levels) {
        for (Guess& guess : level->guesses) {
            if (floors.contains(guess.what) && !level->stood_on.contains(guess.what) &&
                level->chosen.erase(guess.what) != 0)
                guess = {"left out", guess.what, "it is a floor in another level"};
        }
    }
}

std::string solid_rule_for(const std::string& choice) {
    if (choice.starts_with("property=")) return choice;
    return choice.substr(0, choice.find('=') + 1) + literal_glob(chosen_name(choice));
}

}  // namespace collide
