// Places colliders and collects them as a scene's shapes. Failures throw Error.
#pragma once

#include <span>
#include <string>

#include "readers/godot/collider.hpp"

namespace collide::godot {

// A key time of an animation.
struct Moment {
    std::string animation;
    double time = 0;
};

class Assembly {
public:
    // `saved` are the colliders of the scene as it was saved. They decide whether it is 2D or 3D.
    Assembly(const Tree& tree, std::span<const Collider> saved, const Source& source, Loader& loader);

    // Adds those that are enabled, in the moment's own space.
    void add_moment(std::span<const Collider> colliders, const Moment& moment);

    Scene finish();

private:
    int dimensions_of(const Collider& collider) const;
    Transform transform_of(const Collider& collider) const;
    Transform3 transform_3d_of(const Collider& collider) const;
    std::optional<Part> part_of(const Collider& collider);
    void add(const Collider& collider, Part part, const Moment* moment);

    const Tree& tree_;
    Loader& loader_;
    EditorScene scene_;
    int dimensions_ = 2;
    Bounds3 bounds_;  // of what was saved, if there is a world boundary to cut
};

}  // namespace collide::godot
