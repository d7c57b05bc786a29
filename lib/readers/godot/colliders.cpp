#include "readers/godot/colliders.hpp"

#include <fmt/core.h>

#include "readers/godot/shapes/scaling.hpp"
#include "readers/godot/tiles/tile_groups.hpp"
#include "readers/godot/tree/transforms.hpp"

namespace collide::godot {
namespace {

SourceLocation place_of(const Tree& tree, NodeIndex index) {
    const Field field = placing_field(tree, index);
    return field.value != nullptr ? SourceLocation{field.file->path, field.value->line} : tree.nodes[index].location();
}

Collider marker_collider(const Tree& tree, NodeIndex index) {
    Collider marker{tree.path(index), index, place_of(tree, index), node_traits(tree, index)};
    marker.form = std::make_shared<const Form>(tree.nodes[index].is.dimensions == 2 ? Form{Geometry(Point{})}
                                                                                    : Form{Geometry3(Point{})});
    marker.role = Role::marker;
    return marker;
}

// A Control that is anchored, or in a container, is put in place only once the window's size is known.
bool is_laid_out_later(const Tree& tree, const Node& node) {
    if (!node.is.may_be_control) return false;
    const bool is_control = node.fields["layout_mode"].exists() || node.fields["margin_right"].exists() ||
                            node.fields["offset_right"].exists();
    return node.fields["anchor_left"].number(0) != 0 || node.fields["anchor_top"].number(0) != 0 ||
           (is_control && node.parent != kNoNode && tree.nodes[node.parent].type.ends_with("Container"));
}

// A note that has the node's id is a finding for lint.
void note_inert(SourceLocation place, const std::string& id, std::string_view why, bool is_fault, Loader& loader) {
    if (is_fault) place.shape = id;
    loader.note(place, "inert-shape",
                fmt::format("{} {}, so it collides with nothing", is_fault ? "the node" : "node \"" + id + '"', why));
}

}  // namespace

bool set_form(Collider& collider, std::shared_ptr<const Form> form, Loader& loader, bool may_be_empty) {
    if (const auto* none = std::get_if<NoForm>(&form->geometry)) {
        if (!none->in_godot_too)
            loader.warn_unseen(collider.place, collider.id, none->reason);
        else
            note_inert(collider.place, collider.id, none->reason, !may_be_empty, loader);
        return false;
    }
    collider.traits.trace("size", form->size);
    collider.traits.trace("length", form->length);
    if (form->hollow) collider.traits.properties["hollow"] = "true";
    collider.form = std::move(form);
    return true;
}

std::shared_ptr<const Form> ColliderFinder::form_of(const Node& node, const Resource& resource,
                                                    std::span<const ResourceChange> changes) {
    if (node.is.kind == NodeKind::polygon)
        return std::make_shared<const Form>((node.is.dimensions == 2 ? polygon_form : polygon_form_3d)(node.fields));
    Fields fields;
    for (const ResourceChange& change : changes) {
        if (change.resource != resource.section || (change.owner != kNoNode && change.owner != node.owner)) continue;
        if (fields.all.empty()) fields = resource.fields();
        fields.all.push_back(change.field);
    }
    if (!fields.all.empty() || !resource.is_readable())
        return std::make_shared<const Form>(resource_form(resource, fields, node.is.dimensions));
    std::shared_ptr<const Form>& known = forms_[{resource.section, node.is.dimensions}];
    if (!known) known = std::make_shared<const Form>(resource_form(resource, resource.fields(), node.is.dimensions));
    return known;
}

bool ColliderFinder::has_body(NodeIndex index) {
    const Node& node = tree_.nodes[index];
    const Node& parent = tree_.nodes[index == 0 ? 0 : node.parent];
    if (parent.has_shapes() && parent.is.dimensions == node.is.dimensions) return true;
    if (parent.is.kind == NodeKind::unseen) {
        loader_.warn_unseen(node.location(), tree_.path(index),
                            "is under a node that cannot be read and may be no body, so it is left out");
    } else {
        // A root gets its body from the scene that instances it.
        note_inert(node.location(), tree_.path(index), "has no body or area right above it", index != 0, loader_);
    }
    return false;
}

void ColliderFinder::add_shape(NodeIndex index, std::span<const ResourceChange> changes,
                               std::vector<Collider>& colliders) {
    if (!has_body(index)) return;
    const Node& node = tree_.nodes[index];
    Collider collider{tree_.path(index), index, node.location(), body_traits(tree_, node.parent, loader_)};
    const Resource resource = node.is.kind == NodeKind::shape ? loader_.resource(node.fields["shape"]) : Resource{};
    // Such a node is usually waiting for its script or an animation to fill it.
    const bool may_be_empty = node.fields["script"].exists() || node.fields["disabled"].flag(false);
    if (!set_form(collider, form_of(node, resource, changes), loader_, may_be_empty)) return;
    Traits& traits = collider.traits;
    if (resource.is_readable()) {
        traits.properties["resource"] = quote_json(resource.path);
        traits.sources.push_back({"size", resource.file->path, resource.section->line});
        mark_uneven_scale(tree_, index, resource.type, traits);
    }
    collider.place = place_of(tree_, index);
    collider.disabled = node.fields["disabled"].flag(false);
    traits.trace("space", node.fields["disabled"]);
    traits.trace("one_way", node.fields["one_way_collision"]);
    for (const char* aspect : {"space", "one_way"}) traits.sources.push_back({aspect, node.file->path, node.line});
    if (node.is.dimensions == 2 && tree_.nodes[node.parent].is.kind == NodeKind::body &&
        node.fields["one_way_collision"].flag(false))
        collider.one_way = node.fields.vector<2>("one_way_collision_direction", {0, 1});
    colliders.push_back(std::move(collider));
}

void ColliderFinder::add_tiles(NodeIndex index, std::vector<Collider>& colliders) {
    const auto [known, is_new] = tiles_.try_emplace(index);
    if (is_new) known->second = tile_layer_colliders(tree_, index, loader_);
    const Field moved = placing_field(tree_, index);
    for (Collider collider : known->second) {
        collider.traits.trace("position", moved);
        for (const std::string& name : collider.switches) {
            const Field field = tree_.nodes[index].fields[name];
            collider.disabled = collider.disabled || !field.flag(true);
            collider.traits.trace("space", field);
        }
        colliders.push_back(std::move(collider));
    }
}

void ColliderFinder::doubt_place(NodeIndex index) {
    for (NodeIndex above = index; above != kNoNode; above = transform_parent(tree_, above)) {
        const Node& node = tree_.nodes[above];
        const bool is_unknown = node.is_guess && !node.fields["transform"].exists();
        if (!is_unknown && !is_laid_out_later(tree_, node)) continue;
        loader_.warn(
            node.location(), "unknown-place",
            fmt::format("node \"{}\" {}, so \"{}\" may be elsewhere in the game", tree_.path(above),
                        is_unknown ? "is inside a scene that cannot be read" : "is laid out when the game runs",
                        tree_.path(index)));
        return;
    }
}

void ColliderFinder::warn_of_meshes(NodeIndex index) {
    const Node& node = tree_.nodes[index];
    const bool collides = node.type == "GridMap" || node.type.starts_with("SoftBody") ||
                          (node.type.starts_with("CSG") && node.fields["use_collision"].flag(false));
    if (collides)
        loader_.warn_unseen(node.location(), tree_.path(index),
                            fmt::format("is a {}, whose collision is left out", node.type));
}

std::vector<Collider> ColliderFinder::find(std::span<const ResourceChange> changes) {
    std::vector<Collider> colliders;
    for (NodeIndex index = 0; index < tree_.nodes.size(); ++index) {
        const std::size_t before = colliders.size();
        switch (tree_.nodes[index].is.kind) {
            case NodeKind::shape:
            case NodeKind::polygon: add_shape(index, changes, colliders); break;
            case NodeKind::tiles: add_tiles(index, colliders); break;
            case NodeKind::marker: colliders.push_back(marker_collider(tree_, index)); break;
            default: warn_of_meshes(index);
        }
        if (colliders.size() == before) continue;
        doubt_place(index);
        for (const Collider& collider : std::span(colliders).subspan(before)) {
            loader_.context().spend_text(collider.id.size(), collider.place);
            spend_on(collider.traits.properties, collider.place, loader_.context());
        }
    }
    return colliders;
}

std::vector<Collider> resource_colliders(const Resource& resource, Loader& loader) {
    if (resource.type == "TileSet") return tile_set_colliders(resource, loader);
    if (resource.type == "MeshLibrary")
        loader.warn(resource.location(), "unseen-collision", "the shapes of a MeshLibrary are not read");
    const int dimensions = resource.type.ends_with("Shape2D") ? 2 : 3;
    if (dimensions == 3 && !resource.type.ends_with("Shape3D") && !resource.type.ends_with("Shape")) return {};
    Collider collider{"shape", kNoNode, resource.location()};
    collider.traits.properties["class"] = quote_json(resource.type);
    if (!set_form(collider, std::make_shared<const Form>(resource_form(resource, resource.fields(), dimensions)),
                  loader))
        return {};
    return {collider};
}

}  // namespace collide::godot
