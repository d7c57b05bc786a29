// A 3D scene as binary glTF, with a node for each collider, named so that Godot's or Unreal's importer takes it for
// one. No node has children: Godot would take a parent called `front_wheel` for a vehicle's wheel.
#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "scene/collider_names.hpp"
#include "support/text.hpp"
#include "writers/engines/engine_text.hpp"

namespace collide {
namespace {

void append_word(std::string& out, std::size_t word) {
    for (int shift = 0; shift < 32; shift += 8) out += static_cast<char>(word >> shift & 0xFF);
}

void append_chunk(std::string& out, std::string_view type, std::string_view content) {
    append_word(out, content.size());
    out.append(type).append(content);
}

// The items of one of glTF's lists.
class GlbList {
public:
    std::size_t add(const std::string& item) {
        items_.append(count_ == 0 ? "" : ",").append(item);
        return count_++;
    }

    // As a member that ends in a comma; nothing if it is empty, since glTF forbids that.
    std::string named(std::string_view name) const {
        return count_ == 0 ? "" : fmt::format(R"("{}":[{}],)", name, items_);
    }

private:
    std::string items_;
    std::size_t count_ = 0;
};

class GlbWriter {
public:
    void add_node(const std::string& name, const Shape& shape, const EngineBody3& body, const Collider3* mesh) {
        std::string node = R"({"name":)" + json_string(name);
        if (mesh != nullptr) node += fmt::format(R"(,"mesh":{})", add_mesh(name, *mesh));
        if (body.origin != Vec3{}) append_vector(node += R"(,"translation":)", body.origin, append_exact);
        append_json_string(node += R"(,"extras":{"id":)", shape.id);
        append_attributes(node, shape.attributes());
        if (body.is_marker) append_vector(node += R"(,"size":)", body.size, append_float);
        roots_.add(std::to_string(nodes_.add(node + "}}")));
    }

    std::string finished() const {
        const std::string buffers =
            data_.empty() ? "" : fmt::format(R"("buffers":[{{"byteLength":{}}}],)", data_.size());
        std::string json = fmt::format(
            R"({{"asset":{{"generator":"collide bake","version":"2.0"}},{}{}{}{}{}"scene":0,"scenes":[{{{}"name":"Collision"}}]}})",
            nodes_.named("nodes"), meshes_.named("meshes"), accessors_.named("accessors"), views_.named("bufferViews"),
            buffers, roots_.named("nodes"));
        json.append((4 - json.size() % 4) % 4, ' ');
        std::string chunks;
        append_chunk(chunks, "JSON", json);
        if (!data_.empty()) append_chunk(chunks, {"BIN\0", 4}, data_);
        constexpr std::size_t kHeader = 12;
        if (chunks.size() > UINT32_MAX - kHeader) throw Error("limit-exceeded", "a GLB file holds at most 4 GiB");
        std::string file = "glTF";
        append_word(file, 2);
        append_word(file, kHeader + chunks.size());
        return file + chunks;
    }

private:
    static constexpr int kVertexBuffer = 34962;
    static constexpr int kIndexBuffer = 34963;

    std::size_t add_mesh(const std::string& name, const Collider3& mesh) {
        std::string positions;
        for (const Vec3 point : mesh.points) {
            for (int axis = 0; axis < 3; ++axis)
                append_word(positions, std::bit_cast<std::uint32_t>(static_cast<float>(point[axis])));
        }
        std::string indices;
        for (const auto& triangle : mesh.triangles) {
            for (const std::uint32_t corner : triangle) append_word(indices, corner);
        }
        const Bounds3 bounds = bounds_of(mesh.points);
        std::string vectors = fmt::format(R"("componentType":5126,"type":"VEC3","count":{})", mesh.points.size());
        append_vector(vectors += R"(,"min":)", bounds.min, append_exact);
        append_vector(vectors += R"(,"max":)", bounds.max, append_exact);
        const std::size_t of_positions = add_accessor(positions, kVertexBuffer, vectors);
        const std::size_t of_indices =
            add_accessor(indices, kIndexBuffer,
                         fmt::format(R"("componentType":5125,"type":"SCALAR","count":{})", 3 * mesh.triangles.size()));
        return meshes_.add(
            fmt::format(R"({{"name":{},"primitives":[{{"attributes":{{"POSITION":{}}},"indices":{}}}]}})",
                        json_string(name), of_positions, of_indices));
    }

    // Copies of one prop share their data.
    std::size_t add_accessor(const std::string& bytes, int target, const std::string& members) {
        const auto [entry, is_new] = known_.try_emplace(members + bytes);
        if (!is_new) return entry->second;
        const std::size_t view = views_.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{},"target":{}}})",
                                                        data_.size(), bytes.size(), target));
        data_ += bytes;
        return entry->second = accessors_.add(fmt::format(R"({{"bufferView":{},{}}})", view, members));
    }

    GlbList roots_;
    GlbList nodes_;
    GlbList meshes_;
    GlbList accessors_;
    GlbList views_;
    std::string data_;
    std::map<std::string, std::size_t> known_;
};

// Names that both engines keep as they are, and tell apart although Unreal ignores letter case.
class GlbNames {
public:
    std::string name_for(const Shape& shape) {
        std::string name = text_property(shape.attributes(), "name");
        if (name.empty()) name = shape.id.substr(shape.id.find_last_of('/') + 1);
        std::replace_if(name.begin(), name.end(), is_unsafe, '_');
        while (const std::optional<ColliderName> mark = parse_collider_name(name)) name = mark->stem;
        if (name.empty()) name = "shape";
        const std::string wanted = name;
        for (unsigned& repeats = repeats_[lower_case(wanted)]; !claim(lower_case(name));)
            name = fmt::format("{}-{}", wanted, ++repeats + 1);
        return name;
    }

private:
    // `wall` and `wall_01` cannot both be there, since Unreal could give `UCX_wall_01` to either.
    bool claim(const std::string& name) {
        const std::size_t last = name.find_last_not_of("0123456789");
        const bool is_numbered = last < name.size() - 1 && name[last] == '_';
        if (taken_.contains(name) || stems_.contains(name)) return false;
        if (is_numbered && taken_.contains(name.substr(0, last))) return false;
        if (is_numbered) stems_.insert(name.substr(0, last));
        taken_.insert(name);
        return true;
    }

    static bool is_unsafe(char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view("!\"#$%&'()*+,./:;<=>?@[\\]^`{|}~\x7F").find(c) != std::string_view::npos;
    }

    std::map<std::string, unsigned> repeats_;
    std::set<std::string> taken_;
    std::set<std::string> stems_;  // of the names that end in a number
};

}  // namespace

std::string glb_model(const Baked& baked, const BakeOptions& options) {
    const bool for_unreal = options.naming == Naming::unreal;
    GlbWriter writer;
    GlbNames names;
    for (std::size_t i = 0; i < baked.bodies_3d.size(); ++i) {
        const EngineBody3& body = baked.bodies_3d[i];
        const Shape& shape = baked.scene.shapes[i];
        if (!body.is_marker && body.colliders.empty()) continue;
        const std::string name = names.name_for(shape);
        if (body.is_marker) {
            writer.add_node(name + "-marker", shape, body, nullptr);
        } else if (for_unreal) {
            writer.add_node(name, shape, body, &body.render_mesh);
        }
        std::size_t number = 0;
        for (const Collider3& collider : body.colliders) {
            const std::string numbered = fmt::format("{}_{:02}", name, ++number);
            const char* suffix = collider.is_convex ? "-convcolonly" : "-colonly";
            writer.add_node(for_unreal ? "UCX_" + numbered : numbered + suffix, shape, body, &collider);
        }
    }
    return writer.finished();
}

}  // namespace collide
