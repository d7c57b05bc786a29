#include "readers/godot/assembly.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "readers/godot/shapes/boundary.hpp"
#include "readers/godot/shapes/placing.hpp"
#include "scene/limits.hpp"

namespace collide::godot {
namespace {

bool is_boundary(const Collider& collider) {
    return std::holds_alternative<HalfSpace>(collider.form->geometry);
}

}  // namespace

Assembly::Assembly(const Tree& tree, std::span<const Collider> saved, const Source& source, Loader& loader)
    : tree_(tree), loader_(loader), scene_(source) {
    // The root decides, unless nothing collides in its dimensions.
    const auto count_in = [&](int dimensions) {
        return std::count_if(saved.begin(), saved.end(), [&](const Collider& collider) {
            return !collider.role && dimensions_of(collider) == dimensions;
        });
    };
    const int of_root = tree.nodes.empty() ? 0 : tree.nodes[0].is.dimensions;
    if (of_root != 0 && count_in(of_root) > 0)
        dimensions_ = of_root;
    else if (count_in(2) != count_in(3))
        dimensions_ = count_in(3) > count_in(2) ? 3 : 2;
    else
        dimensions_ = of_root != 0 ? of_root : saved.empty() ? 2 : dimensions_of(saved[0]);

    if (std::any_of(saved.begin(), saved.end(), is_boundary)) {
        for (const Collider& collider : saved) {
            if (const auto part = is_boundary(collider) ? std::nullopt : part_of(collider))
                bounds_.add(rough_bounds(*part));
        }
    }
    for (const Collider& collider : saved) {
        if (std::optional<Part> part = part_of(collider)) add(collider, std::move(*part), nullptr);
    }
}

int Assembly::dimensions_of(const Collider& collider) const {
    if (collider.node != kNoNode) return tree_.nodes[collider.node].is.dimensions;
    return collider.form->in_3d ? 3 : 2;
}

Transform Assembly::transform_of(const Collider& collider) const {
    return collider.node == kNoNode ? collider.offset : tree_.nodes[collider.node].global * collider.offset;
}

Transform3 Assembly::transform_3d_of(const Collider& collider) const {
    if (dimensions_ == 2) return lifted(transform_of(collider));
    return collider.node == kNoNode ? Transform3{} : tree_.nodes[collider.node].global_3d;
}

std::optional<Part> Assembly::part_of(const Collider& collider) {
    const SourceLocation place{collider.place.file, collider.place.line, collider.id};
    if (dimensions_of(collider) != dimensions_) {
        loader_.warn(place, "mixed-dimensions",
                     fmt::format("this is {}D and the scene is read as {}D, so it is left out", dimensions_of(collider),
                                 dimensions_));
        return std::nullopt;
    }
    Transform3 transform = transform_3d_of(collider);
    for (const Vec3 column : {transform.x_axis, transform.y_axis, transform.z_axis, transform.origin}) {
        if (!(length(column) <= limits::kCoordinate))
            place.fail("limit-exceeded", beyond_largest_coordinate(length(column)));
    }
    const Form& form = *collider.form;
    loader_.context().spend_shapes(form.vertices / limits::kVerticesPerGeneratedShape, place);
    // A marker is only a place.
    if (collider.role) transform = {.origin = transform.origin};
    std::optional<Part> part;
    if (const auto* half = std::get_if<HalfSpace>(&form.geometry)) {
        part = boundary_part(*half, transform, bounds_, dimensions_);
        loader_.note(place, "boundary-cut",
                     "a world boundary has no end, so a box that reaches past the rest of the scene stands for it");
    } else if (dimensions_ == 3) {
        part = placed(std::get<Geometry3>(form.geometry), transform);
    } else {
        const Transform flat = transform_of(collider);
        part = placed(std::get<Geometry>(form.geometry), collider.role ? Transform{.origin = flat.origin} : flat);
    }
    if (!part) loader_.warn(place, "flattened", "its transform squashes it to nothing, so it is left out");
    return part;
}

void Assembly::add(const Collider& collider, Part part, const Moment* moment) {
    ShapeLabel label{collider.id, collider.traits.layer, collider.disabled ? "disabled" : collider.space,
                     collider.place, collider.role};
    label.sources = collider.traits.sources;
    Properties properties = collider.traits.properties;
    if (collider.one_way && !properties.contains("sensor")) {
        properties["one_way"] = "true";
        const Vec2 direction = normalized(apply_to_direction(transform_of(collider), *collider.one_way));
        if (direction != Vec2{0, 1}) append_vector(properties["one_way_direction"], direction, append_measured);
    }
    if (moment != nullptr) {
        label.space = moment->animation + '@' + measured(moment->time);
        label.id += '@' + label.space;
        properties["animation"] = quote_json(moment->animation);
        properties["time"] = measured(moment->time);
    }
    scene_.add(label, std::move(part), properties);
}

void Assembly::add_moment(std::span<const Collider> colliders, const Moment& moment) {
    for (const Collider& collider : colliders) {
        if (collider.disabled) continue;
        if (std::optional<Part> part = part_of(collider)) add(collider, std::move(*part), &moment);
    }
}

Scene Assembly::finish() {
    Scene scene = scene_.finish();
    scene.settings.dimensions = dimensions_;
    if (dimensions_ == 3) scene.settings.y_axis = YAxis::up;
    return scene;
}

}  // namespace collide::godot
