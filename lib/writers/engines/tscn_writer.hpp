// The text of a Godot scene: what its 2D and 3D bodies share.
#pragma once

#include <map>
#include <span>
#include <string>

#include "writers/engines/engine_text.hpp"

namespace collide {

std::string godot_number(double value);

// Their coordinates, with commas between.
template <int D>
std::string godot_numbers(std::span<const Vec<D>> points) {
    std::string out;
    for (const Vec<D> point : points) {
        for (int axis = 0; axis < D; ++axis) append_float(out += out.empty() ? "" : ", ", point[axis]);
    }
    return out;
}

template <int D>
std::string godot_vector(Vec<D> vector) {
    return (D == 2 ? "Vector2(" : "Vector3(") + godot_numbers<D>({&vector, 1}) + ")";
}

// Sub-resources must all come before the nodes, so the two are written side by side. `placement` is whole lines.
class TscnWriter {
public:
    TscnWriter(bool is_version_4, int dimensions) : is_version_4_(is_version_4), dimensions_(dimensions) {}

    bool is_version_4() const { return is_version_4_; }

    // A static body, or an area for a sensor.
    void add_body(const Shape& shape, const std::string& placement);

    // To the last body. `type` is as Godot 3 has it in 3D, such as `ConvexPolygonShape`.
    void add_shape(const char* type, const std::string& members, const std::string& placement = {});

    void add_marker(const Shape& shape, const std::string& placement, const std::string& size);

    template <int D>
    std::string point_array(std::span<const Vec<D>> points) const {
        return (is_version_4_ ? "PackedVector" : "PoolVector") + std::to_string(D) + "Array(" + godot_numbers(points) +
               ")";
    }

    std::string finished() const;

private:
    std::string class_name(const char* stem) const;
    std::string group_class() const;
    std::string add_node(std::string name, const std::string& type, const std::string& parent,
                         const std::string& more = {});
    std::string space_node(const std::string& space);
    std::string add_resource(const std::string& type, const std::string& members);
    void add_physics(const EnginePhysics& physics);
    void add_metadata(const Shape& shape, const std::string& size);

    bool is_version_4_;
    int dimensions_;
    std::string resources_;
    std::string nodes_;
    std::size_t resource_count_ = 0;
    std::map<std::string, unsigned> name_uses_;  // by path
    std::map<std::string, std::string> space_paths_;
    std::string body_path_;
    std::size_t shape_count_ = 0;
    bool one_way_ = false;
};

// Add a baked scene's bodies and markers.
void add_godot_nodes_2d(const Baked& baked, TscnWriter& file);
void add_godot_nodes_3d(const Baked& baked, TscnWriter& file);

}  // namespace collide
