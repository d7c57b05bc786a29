// Which pairs an engine would test, going by the shapes' collision bits.
//
// A scene in which any shape has the property `collision_layer` follows Godot: either shape's mask must hold a layer of
// the other, and both default to 1. Any other follows Box2D and Matter: a shared group decides by its sign, else each
// mask must hold a category of the other; the defaults are category 1 and a full mask. Two shapes of one body are never
// tested, nor a marker, nor what Godot has disabled.
#pragma once

#include <cstdint>
#include <vector>

#include "world/labels.hpp"

namespace collide {

class Masks {
public:
    explicit Masks(const Labels& labels);

    bool allows(std::uint32_t a, std::uint32_t b) const;

    // Whether `wall` stops `mover`. Godot 4 looks only at the mover's mask. A marker has none, so all stop it.
    bool stops(std::uint32_t mover, std::uint32_t wall) const;

    // The same for the shapes of one body of the engine's; 0 for a shape that is a body of its own.
    std::uint32_t body_of(std::uint32_t shape) const { return filters_[shape].body; }

    // False if no shape has a category, a mask or a group.
    bool has_bits() const { return has_bits_; }

private:
    struct Filter {
        std::uint64_t category = 1;
        std::uint64_t mask = 0;
        std::int64_t group = 0;
        std::uint32_t body = 0;  // 0: one of its own
        bool collides = true;
    };

    std::vector<Filter> filters_;  // by shape
    bool follows_godot_ = false;
    bool has_bits_ = false;
};

}  // namespace collide
