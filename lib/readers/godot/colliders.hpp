// Finds what collides in a tree: shapes and polygons right under a body, tiles and markers. What cannot be read is
// warned about. Failures throw Error.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "readers/godot/collider.hpp"

namespace collide::godot {

// What an animation does to a shape resource, which all the nodes that share it see.
struct ResourceChange {
    const Section* resource = nullptr;
    NodeIndex owner = kNoNode;  // if it is local to a scene, only that instance's nodes do
    Field field;
};

// It keeps what it has read, for the next pose of the same tree.
class ColliderFinder {
public:
    ColliderFinder(const Tree& tree, Loader& loader) : tree_(tree), loader_(loader) {}

    std::vector<Collider> find(std::span<const ResourceChange> changes = {});

private:
    std::shared_ptr<const Form> form_of(const Node& node, const Resource& resource,
                                        std::span<const ResourceChange> changes);
    bool has_body(NodeIndex index);
    void add_shape(NodeIndex index, std::span<const ResourceChange> changes, std::vector<Collider>& colliders);
    void add_tiles(NodeIndex index, std::vector<Collider>& colliders);
    void doubt_place(NodeIndex index);
    void warn_of_meshes(NodeIndex index);

    const Tree& tree_;
    Loader& loader_;
    std::map<std::pair<const Section*, int>, std::shared_ptr<const Form>> forms_;  // by resource and dimensions
    std::map<NodeIndex, std::vector<Collider>> tiles_;
};

// For a file that is not a scene: a tile set's tiles, or a shape. Nothing for any other resource.
std::vector<Collider> resource_colliders(const Resource& resource, Loader& loader);

// Gives the collider its form, and notes where that is written. False, with a message, if there is none.
bool set_form(Collider& collider, std::shared_ptr<const Form> form, Loader& loader, bool may_be_empty = false);

}  // namespace collide::godot
