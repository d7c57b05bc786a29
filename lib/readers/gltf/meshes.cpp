#include "readers/gltf/meshes.hpp"

#include <array>
#include <bit>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide::gltf {
namespace {

// Lower modes are points and lines.
constexpr std::int64_t kTriangles = 4;
constexpr std::int64_t kTriangleStrip = 5;
constexpr std::int64_t kTriangleFan = 6;

std::int64_t mode_of(const JsonValue& primitive) {
    return primitive["mode"].exists() ? primitive["mode"].integer(0, kTriangleFan) : kTriangles;
}

// Where a primitive lists the corners of its triangle `i`.
std::array<std::size_t, 3> triangle_places(std::int64_t mode, std::size_t i) {
    if (mode == kTriangles) return {3 * i, 3 * i + 1, 3 * i + 2};
    if (mode == kTriangleStrip) return {i, i + 1 + i % 2, i + 2 - i % 2};
    return {i + 1, i + 2, 0};
}

// The vertices of one primitive.
class PosedVertices {
public:
    // Without `joints` there is no skin. With them, a vertex that none pulls goes where `unskinned` puts it.
    PosedVertices(const JsonValue& primitive, const JsonValue& morph_weights, std::span<const Transform3> joints,
                  const Transform3& unskinned, Accessors& accessors)
        : positions_(accessors.open(primitive["attributes"]["POSITION"], "VEC3")),
          joints_(joints),
          unskinned_(unskinned) {
        const std::vector<JsonValue> targets = primitive["targets"].items();
        if (morph_weights.exists() && !targets.empty()) {
            const std::vector<double> weights = read_numbers(morph_weights, targets.size());
            for (std::size_t i = 0; i < targets.size(); ++i) {
                const JsonValue moves = targets[i]["POSITION"];
                if (weights[i] != 0 && moves.exists())
                    morphs_.emplace_back(&accessors.open(moves, "VEC3", count()), weights[i]);
            }
        }
        const JsonValue attributes = primitive["attributes"];
        while (!joints.empty()) {
            const std::string which = fmt::format("JOINTS_{}", pulls_.size());
            const std::string how_much = fmt::format("WEIGHTS_{}", pulls_.size());
            if (!attributes[which].exists()) break;
            const Accessor& indices = accessors.open_indices(attributes[which], "VEC4", count());
            pulls_.emplace_back(&indices, &accessors.open(attributes[how_much], "VEC4", count()));
        }
        accessors.spend(targets.size() + pulls_.size(), primitive);
    }

    std::size_t count() const { return positions_.count; }
    std::size_t elements_each() const { return 1 + morphs_.size() + pulls_.size(); }

    Vec3 operator[](std::size_t vertex) const {
        Vec3 point = positions_.vector(vertex);
        for (const auto& [moves, weight] : morphs_) point += moves->vector(vertex) * weight;
        if (!joints_.empty()) point = skinned(point, vertex);
        if (magnitude(point) > limits::kCoordinate)
            positions_.json.fail("limit-exceeded", beyond_largest_coordinate(magnitude(point)));
        return point;
    }

private:
    Vec3 skinned(Vec3 point, std::size_t vertex) const {
        Vec3 sum;
        double total = 0;
        for (const auto& [indices, weights] : pulls_) {
            for (std::size_t k = 0; k < 4; ++k) {
                const double weight = weights->number(vertex, k);
                if (weight <= 0) continue;
                const auto joint = static_cast<std::size_t>(indices->number(vertex, k));
                if (joint >= joints_.size()) {
                    indices->json.fail("bad-model", fmt::format("there is no joint {}; the skin has {}", joint,
                                                                counted(joints_.size(), "joint")));
                }
                sum += apply(joints_[joint], point) * weight;
                total += weight;
            }
        }
        // Quantized weights add up to 1 only roughly.
        return total > 0 ? sum / total : apply(unskinned_, point);
    }

    const Accessor& positions_;
    std::span<const Transform3> joints_;
    Transform3 unskinned_;
    std::vector<std::pair<const Accessor*, double>> morphs_;
    std::vector<std::pair<const Accessor*, const Accessor*>> pulls_;
};

class WeldedMesh {
public:
    void add_corner(Vec3 position) {
        // Adding 0 makes one of the two zeros.
        const auto [entry, is_new] = places_.try_emplace(position + Vec3{}, static_cast<std::uint32_t>(places_.size()));
        if (is_new) mesh.vertices.push_back(entry->first);
        mesh.corners.push_back(entry->second);
    }

    MeshData mesh;

private:
    struct Hash {
        std::size_t operator()(Vec3 position) const {
            const auto bits = std::bit_cast<std::array<char, sizeof position>>(position);
            return std::hash<std::string_view>()({bits.data(), bits.size()});
        }
    };

    std::unordered_map<Vec3, std::uint32_t, Hash> places_;
};

void add_primitive(const JsonValue& primitive, const PosedVertices& vertices, Accessors& accessors, WeldedMesh& out) {
    const JsonValue reference = primitive["indices"];
    const Accessor* indices = reference.exists() ? &accessors.open_indices(reference, "SCALAR") : nullptr;
    const std::size_t listed = indices != nullptr ? indices->count : vertices.count();
    const std::int64_t mode = mode_of(primitive);
    if (mode == kTriangles ? listed % 3 != 0 : listed < 3)
        primitive.fail("bad-model", "expected whole triangles, not " + counted(listed, "corner"));
    const std::size_t triangles = mode == kTriangles ? listed / 3 : listed - 2;
    accessors.spend(3 * triangles * vertices.elements_each(), primitive);
    for (std::size_t i = 0; i < triangles; ++i) {
        std::array<std::size_t, 3> corners = triangle_places(mode, i);
        for (std::size_t& corner : corners) {
            if (indices != nullptr) corner = static_cast<std::size_t>(indices->number(corner));
            if (corner >= vertices.count()) {
                reference.fail("bad-model",
                               fmt::format("there is no vertex {}; the primitive has {}", corner, vertices.count()));
            }
        }
        // A strip repeats a vertex to jump elsewhere.
        const auto [a, b, c] = corners;
        if (mode == kTriangleStrip && (a == b || b == c || c == a)) continue;
        for (const std::size_t corner : corners) out.add_corner(vertices[corner]);
        out.mesh.end_face();
    }
}

}  // namespace

struct Meshes::Pose {
    JsonValue morph_weights;
    std::vector<Transform3> joints;
    Transform3 unskinned;
};

Meshes::Meshes(const JsonValue& root, const Nodes& nodes, Accessors& accessors, const Source& source)
    : table_(root["meshes"]), skins_(root["skins"]), nodes_(nodes), accessors_(accessors), source_(source) {}

bool Meshes::has_triangles(const JsonValue& primitive, std::size_t mesh) {
    if (!primitive["attributes"].is_object()) primitive["attributes"].expected("an object");
    const JsonValue positions = primitive["attributes"]["POSITION"];
    if (mode_of(primitive) < kTriangles || !positions.exists()) {
        if (warned_.insert(mesh).second) {
            source_.context.warn(primitive.location(), "unsupported",
                                 positions.exists() ? "points and lines are left out; only triangles collide"
                                                    : "the primitive has no POSITION, so it is left out");
        }
        return false;
    }
    for (const JsonValue& reference : {positions, primitive["indices"]}) {
        if (!reference.exists() || accessors_.has_data(reference)) continue;
        if (primitive["extensions"]["KHR_draco_mesh_compression"].exists()) {
            primitive.fail("unsupported",
                           "Draco compression (KHR_draco_mesh_compression) is not read; export the model without it, "
                           "or with meshopt");
        }
        reference.fail("bad-model", "expected an accessor with a bufferView or sparse values");
    }
    return true;
}

MeshData Meshes::read(std::size_t mesh, const Pose& pose) {
    const JsonValue primitives = table_[mesh]["primitives"];
    if (!primitives.exists()) primitives.expected("a list");
    WeldedMesh welded;
    primitives.each_item([&](const JsonValue& primitive) {
        accessors_.spend(1, primitive);
        if (!has_triangles(primitive, mesh)) return;
        const PosedVertices vertices(primitive, pose.morph_weights, pose.joints, pose.unskinned, accessors_);
        add_primitive(primitive, vertices, accessors_, welded);
    });
    return std::move(welded.mesh);
}

std::vector<Transform3> Meshes::joint_matrices(const JsonValue& skin) {
    std::vector<Transform3> matrices;
    skin["joints"].each_item(
        [&](const JsonValue& joint) { matrices.push_back(nodes_.global(nodes_.table().index_of(joint))); });
    if (matrices.empty()) skin["joints"].expected("a list of nodes");
    accessors_.spend(matrices.size(), skin);
    if (!skin["inverseBindMatrices"].exists()) return matrices;
    const Accessor& binds = accessors_.open(skin["inverseBindMatrices"], "MAT4");
    if (binds.count < matrices.size())
        binds.json["count"].expected(fmt::format("a matrix for each of {}", counted(matrices.size(), "joint")));
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        matrices[i] =
            matrices[i] * Transform3{binds.vector(i, 0), binds.vector(i, 4), binds.vector(i, 8), binds.vector(i, 12)};
    }
    return matrices;
}

MeshData Meshes::plain(std::size_t mesh) {
    return read(mesh, {table_[mesh]["weights"]});
}

MeshData Meshes::posed(std::size_t node) {
    const JsonValue& json = nodes_.table()[node];
    const std::size_t mesh = table_.index_of(json["mesh"]);
    Pose pose{json["weights"].exists() ? json["weights"] : table_[mesh]["weights"], {}, nodes_.global(node)};
    if (json["skin"].exists()) pose.joints = joint_matrices(skins_.at(json["skin"]));
    return read(mesh, pose);
}

}  // namespace collide::gltf
