// Baked 3D shapes in an engine's terms: its kinds of collider, in float32 about an origin for each body.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bake/options.hpp"

namespace collide {

struct Baked;

// With a radius, a sphere or a capsule about its one or two points. Else its triangles face outward.
struct Collider3 {
    std::vector<Vec3> points;
    double radius = 0;
    std::vector<std::array<std::uint32_t, 3>> triangles = {};
    bool is_convex = true;  // else only the triangles collide
};

struct EngineBody3 {
    Vec3 origin;  // for a marker, the centre of its bounds
    Vec3 size;    // of its bounds
    bool is_marker = false;
    std::vector<Collider3> colliders = {};
    Collider3 render_mesh = {};  // the shape before it was baked, which Unreal needs to hang colliders on
};

// Fills in `baked.bodies_3d`; `baked` was made from `scene`. What the target has no collider for joins its rejections,
// and rounding joins the deviation. Throws Error past a limit.
void add_bodies_3d(const Scene& scene, const BakeOptions& options, Baked& baked);

}  // namespace collide
