// fits-mesh: colliders against the meshes that they stand for, by how far each sticks out of the other.
#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/core.h>

#include "readers/context.hpp"
#include "readers/project.hpp"
#include "rules/overhang_3d.hpp"
#include "rules/rule_input.hpp"
#include "scene/closing.hpp"
#include "scene/collider_names.hpp"
#include "scene/roles.hpp"
#include "scene/what.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"

namespace collide {
namespace {

struct PlacedShapes {
    PlacedShapes(const Scene& scene, const ShapeIndices& indices, bool cap_holes) {
        MeshCloser closer;
        for (const std::uint32_t index : indices) {
            const Part& part = scene.shapes[index].part;
            const std::optional<Part> closed = cap_holes ? closer.closed(part) : std::nullopt;
            const PlacedMeshes meshes = placed_meshes_of(closed ? *closed : part);
            if (meshes.empty()) continue;
            members.push_back({index, all.size(), meshes.size(), world_shape_bounds({.meshes = meshes})});
            bounds.add(members.back().bounds);
            all.insert(all.end(), meshes.begin(), meshes.end());
        }
    }

    struct Member {
        std::uint32_t index;
        std::size_t first;  // in `all`
        std::size_t count;
        Bounds3 bounds;
    };

    // One for each member.
    std::vector<Overhang> overhangs_from(const PlacedShapes& other, double allowed) const {
        const Cover3 cover(other.all);
        std::vector<Overhang> found(members.size());
        parallel_for(found.size(), [&](std::size_t i) {
            found[i] = cover.proven_overhang_of(std::span(all).subspan(members[i].first, members[i].count), allowed);
        });
        return found;
    }

    std::uint32_t nearest_to(Vec3 point) const {
        const auto gap = [&](const Member& member) { return distance_squared(member.bounds, {point, point}); };
        return std::ranges::min_element(members, {}, gap)->index;
    }

    std::vector<Member> members;
    PlacedMeshes all;
    Bounds3 bounds;
};

// `-col` and `-convcol` mark a mesh that is drawn as well.
bool is_drawn_collider(const Shape& shape) {
    const std::string name = shown_value(value_of_key("name", shape.id, shape.attributes()));
    return parse_collider_name(name).value_or(ColliderName{}).visible;
}

ShapeIndices drawn_shapes(const FitsMesh& spec, const Scene& scene, const ShapeIndices& colliders) {
    ShapeIndices drawn = select_shapes(spec.mesh.value_or(Selector{}), scene);
    std::erase_if(drawn, [&](std::uint32_t index) {
        const Shape& shape = scene.shapes[index];
        if (is_drawn_collider(shape)) return false;
        if (std::ranges::binary_search(colliders, index)) return true;
        return !spec.mesh && (shape.attributes().layer == kColliderLayer || role_of(shape.attributes()) != Role::solid);
    });
    return drawn;
}

Findings compare_with_meshes(const FitsMesh& spec, const RuleInput& input, const ShapeIndices& members,
                             const Scene& model, const ShapeIndices& drawn) {
    // No engine caps a collider, and a mesh's caps need not be covered.
    const PlacedShapes colliders(input.prepared.scene(), members, false);
    const PlacedShapes meshes(model, drawn, false);
    if (meshes.members.empty()) return input.nothing_tested("the mesh is empty");
    if (colliders.members.empty()) return {input.fault(members[0], "is empty, so it covers nothing of its mesh")};
    const bool is_own = &model == &input.prepared.scene();
    const auto in_units = [&](LengthOrShare limit) {
        return limit.amount * (limit.is_share ? length(meshes.bounds.size()) : 1);
    };
    Findings findings;
    std::shared_ptr<const WorldShape> mesh;
    const auto report = [&](std::uint32_t collider, const std::string& what, Overhang found, double allowed) {
        const std::string message =
            fmt::format("{} by {}; at most {} is allowed", what, spoken(found.distance), spoken(allowed));
        findings.push_back(input.fault(collider, message, found.distance));
        locate(findings.back(), found.position, 3);
        if (!mesh) mesh = std::make_shared<const WorldShape>(WorldShape{.meshes = meshes.all});
        findings.back().mesh = mesh;
    };
    const double slack = input.slack(members[0]);
    const std::string source = is_own ? "" : " of " + model.name;

    const double overhang = in_units(spec.overhang);
    const std::vector<Overhang> uncovered = meshes.overhangs_from(colliders, overhang + slack);
    for (std::size_t i = 0; i < uncovered.size(); ++i) {
        if (uncovered[i].distance <= overhang + slack) continue;
        const std::string& id = model.shapes[meshes.members[i].index].id;
        report(colliders.nearest_to(uncovered[i].position),
               fmt::format("the mesh \"{}\"{} sticks out of it", id, source), uncovered[i], overhang);
        if (is_own) findings.back().other = id;
    }
    const double distance = in_units(spec.distance);
    // A collider with an inside may fill what an open mesh stands for. One without must keep to the faces.
    std::vector<Overhang> excess = colliders.overhangs_from(PlacedShapes(model, drawn, true), distance + slack);
    std::vector<Overhang> from_faces;
    MeshCloser closer;
    for (std::size_t i = 0; i < excess.size(); ++i) {
        if (!closer.closed(input.prepared.shape(colliders.members[i].index).part)) continue;
        if (from_faces.empty()) from_faces = colliders.overhangs_from(meshes, distance + slack);
        excess[i] = from_faces[i];
    }
    for (std::size_t i = 0; i < excess.size(); ++i) {
        if (excess[i].distance > distance + slack)
            report(colliders.members[i].index, "sticks out of the mesh" + source, excess[i], distance);
    }
    return findings;
}

Findings check_within_scene(const FitsMesh& spec, const RuleInput& input, const ShapeIndices& members) {
    const Scene& scene = input.prepared.scene();
    const std::string& space = scene.shapes[members[0]].attributes().space;
    ShapeIndices drawn = drawn_shapes(spec, scene, input.a);
    std::erase_if(drawn, [&](std::uint32_t index) { return scene.shapes[index].attributes().space != space; });
    if (!std::ranges::includes(members, drawn)) return compare_with_meshes(spec, input, members, scene, drawn);
    if (spec.mesh && spec.mesh->allow_empty) return {};
    if (spec.mesh && select_shapes(*spec.mesh, scene).empty())
        return input.nothing_tested(explain_no_match(*spec.mesh, scene));
    return input.nothing_tested(fmt::format("there is no mesh{} but the colliders themselves", in_space_named(space)));
}

Findings check_against_model(const FitsMesh& spec, const RuleInput& input, const ShapeIndices& members) {
    const Scene& scene = input.prepared.scene();
    const Shape& first = scene.shapes[members[0]];
    const SourceLocation place{scene.name, first.line, first.id};
    const std::string path =
        ReadContext().find_file(spec.model.start(scene.name), spec.model.filled(scene.name, first), place);
    if (canonical_path(path) == canonical_path(scene.name))
        return input.nothing_tested("the model is the colliders' own file");
    const Scene model =
        read_scene(path, {.projects = scene.project.empty() ? nullptr : std::make_shared<Projects>(scene.project)});
    if (model.settings.dimensions != 3) throw Error("mixed-dimensions", "expected a 3D model", path);
    const ShapeIndices drawn = drawn_shapes(spec, model, {});
    if (!drawn.empty()) return compare_with_meshes(spec, input, members, model, drawn);
    if (spec.mesh && spec.mesh->allow_empty) return {};
    return input.nothing_tested(spec.mesh ? fmt::format("in {}, {}", path, explain_no_match(*spec.mesh, model))
                                          : path + " has no mesh that is drawn");
}

}  // namespace

Findings check(const FitsMesh& spec, const RuleInput& input) {
    const Scene& scene = input.prepared.scene();
    if (input.prepared.dimensions() != 3) throw Error("mixed-dimensions", "expected a 3D scene to compare with a mesh");
    std::map<std::pair<std::string, std::string>, ShapeIndices> groups;  // by space and model
    for (const std::uint32_t index : input.a) {
        const Shape& shape = scene.shapes[index];
        const Role role = role_of(shape.attributes());
        if (role == Role::marker || (spec.finds_colliders && role == Role::sensor)) continue;
        groups[{shape.attributes().space, spec.model.filled(scene.name, shape)}].push_back(index);
    }
    if (groups.empty()) return input.nothing_tested("every selected shape is a marker or a sensor");
    Findings findings;
    for (const auto& [key, members] : groups) {
        Findings found = spec.model.text.empty() ? check_within_scene(spec, input, members)
                                                 : check_against_model(spec, input, members);
        std::ranges::move(found, std::back_inserter(findings));
    }
    return findings;
}

}  // namespace collide
