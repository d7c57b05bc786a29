#include "readers/gltf/nodes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"

namespace collide::gltf {
namespace {

Rotation3 checked_quaternion(Vec3 xyz, double w, const JsonValue& place) {
    if (xyz == Vec3{} && w == 0) place.fail("bad-value", "expected a quaternion other than 0");
    return {xyz, w};
}

Transform3 local_transform(const JsonValue& node) {
    if (const JsonValue matrix = node["matrix"]; matrix.exists()) {
        const std::vector<double> m = read_numbers(matrix, 16);
        // Inverting a matrix in float32 leaves a little in its last row.
        if (magnitude(Vec3{m[3], m[7], m[11]}) + std::abs(m[15] - 1) > tolerance::kModelMatrix)
            matrix.expected("columns that end in 0, 0, 0 and 1");
        const Transform3 whole{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
        // Some exporters write an idle matrix beside the real values.
        if (whole != Transform3{}) return whole;
    }
    Placement3 placement;
    if (node["translation"].exists()) placement.position = node["translation"].vector<3>();
    if (node["scale"].exists()) placement.scale = node["scale"].vector<3>();
    if (const JsonValue rotation = node["rotation"]; rotation.exists()) {
        const std::vector<double> q = read_numbers(rotation, 4);
        placement.rotation = checked_quaternion({q[0], q[1], q[2]}, q[3], rotation);
    }
    return to_transform_3d(placement);
}

}  // namespace

void require_within_range(const Transform3& transform, const JsonValue& place) {
    for (const Vec3 column : {transform.x_axis, transform.y_axis, transform.z_axis}) {
        if (length(column) > limits::kCoordinate)
            place.fail("limit-exceeded", beyond_largest_coordinate(length(column)));
    }
    if (magnitude(transform.origin) > limits::kCoordinate)
        place.fail("limit-exceeded", beyond_largest_coordinate(magnitude(transform.origin)));
}

Nodes::Nodes(const JsonValue& root)
    : table_(root["nodes"]), parents_(table_.size()), children_(table_.size()), globals_(table_.size()) {
    const Table meshes(root["meshes"]);
    names_.resize(table_.size());
    for (std::size_t node = 0; node < table_.size(); ++node) {
        table_[node]["children"].each_item([&](const JsonValue& reference) {
            const std::size_t child = table_.index_of(reference);
            if (const std::optional<std::size_t> other = parents_[child])
                reference.fail("bad-model", fmt::format("node {} is already a child of node {}", child, *other));
            parents_[child] = node;
            children_[node].push_back(child);
        });
        std::string& name = names_[node] = table_[node]["name"].text_or("");
        if (const JsonValue mesh = table_[node]["mesh"]; name.empty() && mesh.exists())
            name = meshes.at(mesh)["name"].text_or("").substr(0, limits::kPathBytes);
        if (name.empty()) name = fmt::format("node{}", node);
    }
    std::vector<bool> reached(table_.size());
    for (const std::size_t node : below(all_roots())) {
        const Transform3 local = local_transform(table_[node]);
        const std::optional<std::size_t> above = parents_[node];
        globals_[node] = above ? globals_[*above] * local : local;
        require_within_range(globals_[node], table_[node]);
        reached[node] = true;
    }
    if (const auto lost = std::find(reached.begin(), reached.end(), false); lost != reached.end()) {
        table_[static_cast<std::size_t>(lost - reached.begin())].fail("reference-cycle",
                                                                      "the nodes above this one form a loop");
    }
}

std::vector<std::size_t> Nodes::all_roots() const {
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < table_.size(); ++node) {
        if (!parents_[node]) roots.push_back(node);
    }
    return roots;
}

std::string Nodes::path(std::size_t node) const {
    std::vector<std::size_t> chain;
    for (std::optional<std::size_t> at = node; at; at = parents_[*at]) chain.push_back(*at);
    std::string path;
    for (auto at = chain.rbegin(); at != chain.rend(); ++at) path.append(path.empty() ? "" : "/").append(names_[*at]);
    return path;
}

std::vector<std::size_t> Nodes::below(const std::vector<std::size_t>& roots) const {
    std::vector<std::size_t> order;
    std::vector<bool> seen(table_.size());
    std::vector<std::size_t> waiting(roots.rbegin(), roots.rend());
    while (!waiting.empty()) {
        const std::size_t node = waiting.back();
        waiting.pop_back();
        if (seen[node]) continue;
        seen[node] = true;
        order.push_back(node);
        waiting.insert(waiting.end(), children_[node].rbegin(), children_[node].rend());
    }
    return order;
}

std::vector<std::size_t> Nodes::shown(const JsonValue& root, const Source& source) const {
    const Table scenes(root["scenes"]);
    if (scenes.size() == 0) return below(all_roots());
    const JsonValue& scene = root["scene"].exists() ? scenes.at(root["scene"]) : scenes[0];
    std::vector<std::size_t> roots;
    scene["nodes"].each_item([&](const JsonValue& reference) { roots.push_back(table_.index_of(reference)); });
    if (scenes.size() > 1) {
        source.context.note(scene.location(), "unsupported",
                            fmt::format("the file has {} scenes; only this, its default, is read", scenes.size()));
    }
    return below(roots);
}

std::optional<std::vector<Transform3>> gpu_instances(const JsonValue& node, Accessors& accessors,
                                                     const Source& source) {
    const JsonValue instancing = node["extensions"]["EXT_mesh_gpu_instancing"];
    if (!instancing.exists()) return std::nullopt;
    const JsonValue attributes = instancing["attributes"];
    std::optional<std::size_t> count;
    const auto open = [&](const char* name, std::string_view type) -> const Accessor* {
        if (!attributes[name].exists()) return nullptr;
        const Accessor& accessor = accessors.open(attributes[name], type, count);
        count = accessor.count;
        return &accessor;
    };
    const Accessor* translations = open("TRANSLATION", "VEC3");
    const Accessor* rotations = open("ROTATION", "VEC4");
    const Accessor* scales = open("SCALE", "VEC3");
    // With only attributes of the game's own, all copies stand in one place.
    source.context.spend_shapes(count.value_or(1), instancing.location());
    std::vector<Transform3> copies(count.value_or(1));
    for (std::size_t i = 0; i < copies.size(); ++i) {
        Placement3 placement;
        if (translations != nullptr) placement.position = translations->vector(i);
        if (scales != nullptr) placement.scale = scales->vector(i);
        if (rotations != nullptr)
            placement.rotation = checked_quaternion(rotations->vector(i), rotations->number(i, 3), rotations->json);
        copies[i] = to_transform_3d(placement);
    }
    return copies;
}

}  // namespace collide::gltf
