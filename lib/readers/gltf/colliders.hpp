// What an engine makes of a node that is marked as a collider: by its name, or by OMI_physics_body with
// OMI_physics_shape, or the OMI_collider that came before them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "readers/gltf/nodes.hpp"
#include "scene/collider_names.hpp"
#include "scene/shapes_3d.hpp"

namespace collide::gltf {

// A mesh that is a convex solid already stays as it was drawn.
Geometry3 collider_geometry(MeshData mesh, ColliderForm form);

struct MeshUse {
    std::size_t mesh = 0;
    ColliderForm form = ColliderForm::as_drawn;

    friend auto operator<=>(const MeshUse&, const MeshUse&) = default;
};

struct PhysicsShape {
    std::variant<Geometry3, MeshUse> geometry;
    bool is_trigger = false;
};

class PhysicsShapes {
public:
    PhysicsShapes(const JsonValue& root, const Nodes& nodes, const Table& meshes);

    std::vector<PhysicsShape> of(std::size_t node) const;

private:
    PhysicsShape read(const JsonValue& shape, bool is_trigger) const;

    Table shapes_;
    Table older_shapes_;
    const Nodes& nodes_;
    const Table& meshes_;
};

}  // namespace collide::gltf
