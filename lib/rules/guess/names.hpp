// What the name of a layer, a class or an object usually means in a game.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scene/scene.hpp"

namespace collide {

enum class Meaning : std::uint8_t {
    collision,
    wall,
    platform,
    ground,  // a platformer's is solid, and a top-down game's is walked on
    prop,
    ledge,
    pickup,
    hazard,
    ladder,
    zone,
    passage,
    spawn,  // the player's
    actor,
    place,
    art,
};

// Goes by whole English words in any case, singular or plural. The last known word decides, as in `SecretWall` and
// `wall_text`, except that a word for collision, one-way platforms or art counts wherever it stands.
std::optional<Meaning> meaning_of(std::string_view name);

Role usual_role(Meaning meaning);

// `named for collision`, `named as a pickup`.
std::string_view describe(Meaning meaning);

// Whether a property of this name says whether, or how, something collides: `collides`, `bodyType`.
bool is_collision_property(std::string_view name);

}  // namespace collide
