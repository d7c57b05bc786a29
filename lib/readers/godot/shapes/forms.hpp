// The geometry of shape resources and collision polygons about their own origin, with each version's defaults.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "readers/godot/loader.hpp"
#include "scene/shapes_3d.hpp"

namespace collide::godot {

// A world boundary: solid where dot(normal, point) < distance.
struct HalfSpace {
    Vec3 normal;
    double distance = 0;
};

// Why there is no geometry.
struct NoForm {
    std::string reason;
    bool in_godot_too = true;  // false for a class that is not known
};

struct Form {
    std::variant<NoForm, Geometry, Geometry3, HalfSpace> geometry;
    Field size;    // where its size is written, if it is
    Field length;  // a capsule's or a cylinder's other size
    std::size_t vertices = 0;
    bool hollow = false;  // a mesh that has no inside on purpose
    bool in_3d = false;
};

// `fields` are the resource's own, and any that an animation adds.
Form resource_form(const Resource& resource, const Fields& fields, int dimensions);
Form shape_form_3d(std::string_view type, const Fields& fields, int version);

// From the node's own fields.
Form polygon_form(const Fields& fields);
Form polygon_form_3d(const Fields& fields);

// For the two dimensions' shapes.
template <int D>
Vec<D> box_size(const Fields& fields, Vec<D> size, Field& written) {
    for (const Field& field : fields.all) {
        if (field.name != "size" && field.name != "extents") continue;
        size = field.name == "size" ? field.vector(size) : field.vector(size / 2) * 2;
        written = field;
    }
    if (largest(-size) > 0 && written.file->version() == 4) written.expected("lengths of 0 or more");
    return highest(size, -size);
}

struct CapsuleSize {
    double radius = 0;
    double between = 0;  // the centres of its ends
};

// Godot 3's height is `between`. Godot 4's is overall, and it and the radius give way to whichever was set last.
CapsuleSize capsule_size(const Fields& fields, int version, CapsuleSize fallback);

}  // namespace collide::godot
