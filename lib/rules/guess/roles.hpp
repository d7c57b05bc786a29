// What shapes that were given no role are likely to be for. Lint, a starter suite and a note go by this.
//
// The first of these that says anything decides: the shape's class, its name, a property such as `collides`, being a
// point, its layer's name, being only a picture, being an LDtk entity, and lying outside the layer that is named for
// collision. Tiles are never taken for markers, nor for decor if no others collide. Godot says itself what its shapes
// are for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/guess/names.hpp"

namespace collide {

struct RoleGuess {
    Role role = Role::solid;
    std::string_view reason;  // empty if nothing speaks for or against the role that it has
    std::optional<Meaning> meaning;
    std::string key;  // the property that it goes by, if any
};

// Shapes that are alike share a guess.
struct RoleGuesses {
    std::vector<RoleGuess> guesses;
    std::vector<std::uint32_t> of_shape;

    const RoleGuess& operator[](std::size_t shape) const { return guesses[of_shape[shape]]; }
};

RoleGuesses guess_roles(const Scene& scene);

// Whether it is what a reader makes of a layer of tiles or cells.
bool is_tile_layer(const Part& part);

}  // namespace collide
