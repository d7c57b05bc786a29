#include "readers/godot/shapes/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/tolerance.hpp"
#include "json/writing.hpp"
#include "readers/godot/shapes/placing.hpp"
#include "readers/godot/tree/transforms.hpp"

namespace collide::godot {
namespace {

double stretch_of(const Node& node) {
    Vec3 scale{1, 1, 1};
    if (node.is.dimensions == 3) {
        if (const auto part = placed(Geometry3(Point{}), node.global_3d)) scale = as_3d(*part).placement.scale;
    } else if (const auto part = placed(Geometry(Point{}), node.global)) {
        scale = {part->placement.scale.x, part->placement.scale.y, part->placement.scale.y};
    }
    scale = highest(scale, -scale);
    return largest(scale) / -largest(-scale);
}

}  // namespace

void mark_uneven_scale(const Tree& tree, NodeIndex index, std::string_view shape_type, Traits& traits) {
    const auto is = [&](std::string_view stem) { return shape_type.starts_with(stem); };
    if (!is("Circle") && !is("Capsule") && !is("Sphere") && !is("Cylinder")) return;
    const double stretch = stretch_of(tree.nodes[index]);
    if (stretch <= tolerance::kUnevenScale) return;
    traits.properties["uneven_scale"] = measured(stretch);
    // To blame is the node where the unevenness starts.
    NodeIndex above = transform_parent(tree, index);
    while (above != kNoNode && stretch_of(tree.nodes[above]) > tolerance::kUnevenScale) {
        index = above;
        above = transform_parent(tree, index);
    }
    for (const char* name : {"scale", "skew", "transform", "rect_scale"})
        traits.trace("scale", tree.nodes[index].fields[name]);
}

}  // namespace collide::godot
