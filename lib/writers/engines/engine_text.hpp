// What the engines' writers share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bake/bake.hpp"

namespace collide {

// The properties that engines have a setting for. One whose value is of the wrong kind is absent.
struct EnginePhysics {
    bool sensor = false;
    bool one_way = false;
    bool is_static = true;
    std::optional<double> friction;
    std::optional<double> restitution;
    std::optional<double> density;
    std::optional<std::int64_t> category;
    std::optional<std::int64_t> mask;
    std::optional<std::int64_t> group;
};

EnginePhysics engine_physics(const std::string& properties);

// The shortest text that reads back as the same float32.
void append_float(std::string& out, double value);

// The ends of every segment and of every edge of every curve, two by two.
std::vector<Vec2> segment_ends(const BakedGeometry& geometry);

// `pieces` with each capsule replaced by two circles and a box.
Pieces without_capsules(const Pieces& pieces);

}  // namespace collide
