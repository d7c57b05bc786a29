#include "readers/gltf/model.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "readers/common/matrix_factors.hpp"
#include "readers/editor_scene.hpp"
#include "readers/gltf/colliders.hpp"
#include "readers/gltf/meshes.hpp"
#include "scene/limits.hpp"

namespace collide::gltf {
namespace {

// What is left of `geometry` under a matrix that has no inverse: a flat copy if it is a mesh or a hull, and the matrix
// leaves it an area. A scale of 0 is how models hide a node.
std::optional<Part> flattened(const Geometry3& geometry, const Transform3& transform) {
    const auto [x, y, z, origin] = transform;
    if (cross(x, y) == Vec3{} && cross(y, z) == Vec3{} && cross(z, x) == Vec3{}) return std::nullopt;
    const auto moved = [&](std::vector<Vec3> points) {
        for (Vec3& point : points) {
            point = apply_to_direction(transform, point);
            if (magnitude(point) > limits::kCoordinate)
                throw Error("limit-exceeded", beyond_largest_coordinate(magnitude(point)));
        }
        return points;
    };
    if (const auto* instance = std::get_if<Instance>(&geometry))
        return flattened(as_3d(instance->of->part).geometry, transform);
    if (const auto* hull = std::get_if<Hull>(&geometry)) return part_3d(Hull{moved(hull->points)}, {origin});
    const auto* mesh = std::get_if<Mesh>(&geometry);
    if (mesh == nullptr) return std::nullopt;
    const MeshData& data = *mesh->data;
    return part_3d(Mesh{std::make_shared<const MeshData>(MeshData{moved(data.vertices), data.corners, data.face_ends})},
                   {origin});
}

class ModelReader {
public:
    ModelReader(const JsonValue& root, std::optional<std::string_view> chunk, const Source& source)
        : source_(source),
          accessors_(root, chunk, source),
          nodes_(root),
          meshes_(root, nodes_, accessors_, source),
          physics_(root, nodes_, meshes_.table()),
          shown_(nodes_.shown(root, source)),
          scene_(source) {}

    Scene read() {
        for (const std::size_t node : shown_) count_uses(node);
        for (const std::size_t node : shown_) add_node(node);
        if (scene_.empty())
            source_.context.warn(source_.at(0), "empty-shape", "the scene shows no triangles, so it gives no shapes");
        Scene scene = scene_.finish();
        scene.settings.dimensions = 3;
        scene.settings.y_axis = YAxis::up;
        return scene;
    }

private:
    struct Form {
        std::optional<Geometry3> geometry;  // nothing for a mesh without triangles
        std::size_t corners = 0;
    };

    const JsonValue& json(std::size_t node) const { return nodes_.table()[node]; }
    bool is_posed(std::size_t node) const { return json(node)["skin"].exists() || json(node)["weights"].exists(); }

    // Godot also takes `-col` and `-convcol` from the mesh's name, and Unreal's marks may be on either.
    std::optional<ColliderName> mark_of(std::size_t node) const {
        std::optional<ColliderName> mark = parse_collider_name(nodes_.name(node));
        if (mark || !json(node)["mesh"].exists()) return mark;
        mark = parse_collider_name(mesh_name(node));
        return mark && (mark->visible || mesh_name(node).ends_with(mark->stem)) ? mark : std::nullopt;
    }

    std::string mesh_name(std::size_t node) const {
        return meshes_.table().at(json(node)["mesh"])["name"].text_or("").substr(0, limits::kPathBytes);
    }

    MeshUse use_of(std::size_t node) const {
        return {meshes_.table().index_of(json(node)["mesh"]), mark_of(node).value_or(ColliderName{}).form};
    }

    void count_uses(std::size_t node) {
        if (json(node)["mesh"].exists() && !is_posed(node))
            uses_[use_of(node)] += json(node)["extensions"]["EXT_mesh_gpu_instancing"].exists() ? 2 : 1;
        for (const PhysicsShape& shape : physics_.of(node)) {
            if (const auto* use = std::get_if<MeshUse>(&shape.geometry)) ++uses_[*use];
            if (const auto* hull = std::get_if<Hull>(std::get_if<Geometry3>(&shape.geometry)))
                accessors_.spend(hull->points.size(), json(node));
        }
    }

    Form form_of(MeshData mesh, MeshUse use, bool shared) const {
        const std::size_t corners = mesh.corners.size();
        if (corners == 0) return {};
        Geometry3 geometry = collider_geometry(std::move(mesh), use.form);
        if (!shared) return {std::move(geometry), corners};
        std::string name = meshes_.table()[use.mesh]["name"].text_or("");
        if (name.empty()) name = fmt::format("mesh{}", use.mesh);
        return {Instance{std::make_shared<const Prototype>(Prototype{std::move(name), part_3d(std::move(geometry))})},
                corners};
    }

    const Form& plain_form(MeshUse use) {
        if (!forms_.contains(use)) forms_.emplace(use, form_of(meshes_.plain(use.mesh), use, uses_[use] > 1));
        return forms_.at(use);
    }

    void add_node(std::size_t node) {
        const bool has_mesh = json(node)["mesh"].exists();
        const std::vector<PhysicsShape> shapes = physics_.of(node);
        if (has_mesh) add_mesh(node);
        for (const PhysicsShape& shape : shapes) {
            const auto* use = std::get_if<MeshUse>(&shape.geometry);
            const Form form = use != nullptr ? plain_form(*use) : Form{std::get<Geometry3>(shape.geometry)};
            ShapeLabel label{nodes_.path(node), kColliderLayer};
            if (has_mesh || shapes.size() > 1) label.id += shape.is_trigger ? "/trigger" : "/collider";
            if (shape.is_trigger) label.role = Role::sensor;
            add_shape(node, std::move(label), form, {nodes_.global(node)});
        }
        if (!has_mesh && shapes.empty() && mark_of(node)) {
            source_.context.note(json(node).location(), "empty-shape",
                                 fmt::format("\"{}\" is named as a collider but has no mesh, so it is no shape",
                                             excerpt(nodes_.name(node))));
        }
    }

    void add_mesh(std::size_t node) {
        // A skin's joints alone place its mesh.
        const Transform3 frame = json(node)["skin"].exists() ? Transform3{} : nodes_.global(node);
        std::vector<Transform3> copies =
            gpu_instances(json(node), accessors_, source_).value_or(std::vector<Transform3>(1));
        for (Transform3& copy : copies) require_within_range(copy = frame * copy, json(node));
        const MeshUse use = use_of(node);
        add_shape(node, {nodes_.path(node), mark_of(node) ? kColliderLayer : "default"},
                  is_posed(node) ? form_of(meshes_.posed(node), use, copies.size() > 1) : plain_form(use), copies);
    }

    void add_shape(std::size_t node, ShapeLabel label, const Form& form, const std::vector<Transform3>& copies) {
        label.place = {source_.name, json(node).line(), label.id};
        source_.context.spend_text(label.id.size(), label.place);
        if (!form.geometry) return;
        std::vector<Part> parts;
        for (const Transform3& copy : copies) {
            std::optional<Part> part = placed_by_matrix(*form.geometry, copy, tolerance::kFloatRounding);
            if (!part) accessors_.spend(form.corners, json(node));
            if (!part) part = flattened(*form.geometry, copy);
            if (part) parts.push_back(std::move(*part));
        }
        if (parts.size() < copies.size()) {
            source_.context.warn(label.place, "empty-shape",
                                 parts.empty() ? "it is scaled to nothing, so it is left out"
                                               : "some of its instances are scaled to nothing, so they are left out");
        }
        if (parts.empty()) return;
        scene_.add(label, parts.size() == 1 ? parts.front() : part_3d(Compound{std::move(parts)}), properties_of(node));
    }

    // Blender's custom properties and Godot's metadata are `extras`.
    Properties properties_of(std::size_t node) const {
        Properties properties;
        if (const JsonValue extras = json(node)["extras"]; extras.is_object())
            extras.each_member([&](const JsonValue& member) { properties[std::string(member.key())] = member.json(); });
        properties.emplace("name", quote_json(nodes_.name(node)));
        return properties;
    }

    const Source& source_;
    Accessors accessors_;
    Nodes nodes_;
    Meshes meshes_;
    PhysicsShapes physics_;
    std::vector<std::size_t> shown_;
    std::map<MeshUse, std::size_t> uses_;
    std::map<MeshUse, Form> forms_;
    EditorScene scene_;
};

}  // namespace

Scene read_model(const JsonValue& root, std::optional<std::string_view> chunk, const Source& source) {
    return ModelReader(root, chunk, source).read();
}

}  // namespace collide::gltf
