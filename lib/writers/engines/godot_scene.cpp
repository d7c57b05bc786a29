#include <algorithm>
#include <map>
#include <numbers>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "json/writing.hpp"
#include "writers/engines/engine_text.hpp"

namespace collide {
namespace {

std::string godot_numbers(RingView points) {
    std::string out;
    for (const Vec2 point : points) {
        append_float(out += out.empty() ? "" : ", ", point.x);
        append_float(out += ", ", point.y);
    }
    return out;
}

std::string godot_vector(Vec2 vector) {
    return "Vector2(" + godot_numbers({&vector, 1}) + ")";
}

std::string godot_number(double value) {
    std::string out;
    append_float(out, value);
    return out;
}

// Godot reads JSON as its own, but for a capital E in a number, a whole number of over 63 bits and, in Godot 3, an
// escape for anything but ASCII. So the text is parsed and written plainly.
std::string godot_value(const std::string& json) {
    using Json = nlohmann::ordered_json;
    const auto narrow = [](int, Json::parse_event_t, Json& value) {
        if (value.is_number_unsigned() && value.get<std::int64_t>() < 0) value = value.get<double>();
        return true;
    };
    const Json value = Json::parse(json, narrow, false);
    return value.is_discarded() ? json_string(json) : value.dump();
}

std::string godot_string(std::string_view text) {
    const bool is_plain = std::all_of(text.begin(), text.end(), is_plain_json_byte);
    return is_plain ? json_string(text) : godot_value(json_string(text));
}

// Its layer, and the class of what a game will look for.
std::string godot_groups(const ShapeAttributes& attributes, Role role) {
    const std::string name = role == Role::sensor || role == Role::marker ? text_property(attributes, "class") : "";
    return " groups=[" + godot_string(attributes.layer) +
           (name.empty() || name == attributes.layer ? "" : ", " + godot_string(name)) + "]";
}

// Sub-resources must all come before the nodes, so the two are written side by side.
class GodotWriter {
public:
    explicit GodotWriter(bool is_version_4) : is_version_4_(is_version_4) {}

    void add_body(const Shape& shape, const EngineBody& body) {
        const ShapeAttributes& attributes = shape.attributes();
        const EnginePhysics physics = engine_physics(attributes);
        body_path_ = add_node(shape.id, physics.role == Role::sensor ? "Area2D" : "StaticBody2D",
                              space_node(attributes.space), godot_groups(attributes, physics.role));
        one_way_ = physics.role == Role::one_way;
        shape_count_ = 0;
        if (body.origin != Vec2{}) nodes_ += "position = " + godot_vector(body.origin) + "\n";
        add_physics(physics);
        add_metadata(shape, {});

        // A one-way shape blocks along its own y axis, so it must not be turned as a capsule is.
        const Pieces pieces = one_way_ ? without_capsules(body.geometry.pieces) : body.geometry.pieces;
        for (std::size_t i = 0; i < pieces.size(); ++i) add_piece(pieces[i]);
        std::vector<Vec2> ends = segment_ends(body.geometry);
        for (const Ring& loop : body.geometry.loops) {
            for (std::size_t i = 0; i < loop.size(); ++i)
                ends.insert(ends.end(), {loop[i], loop[next_index(i, loop.size())]});
        }
        if (!one_way_ && !ends.empty()) add_shape("ConcavePolygonShape2D", "segments = " + point_array(ends));
        // Bodies fall through a concave shape that is one-way.
        for (std::size_t i = 0; one_way_ && i < ends.size(); i += 2) {
            add_shape("SegmentShape2D", "a = " + godot_vector(ends[i]) + "\nb = " + godot_vector(ends[i + 1]));
        }
    }

    void add_marker(const Shape& shape, const EngineMarker& marker) {
        const ShapeAttributes& attributes = shape.attributes();
        const std::string name = text_property(attributes, "name");
        add_node(name.empty() ? shape.id : name, is_version_4_ ? "Marker2D" : "Position2D",
                 space_node(attributes.space), godot_groups(attributes, Role::marker));
        if (marker.centre != Vec2{}) nodes_ += "position = " + godot_vector(marker.centre) + "\n";
        if (marker.rotation != 0)
            nodes_ += "rotation = " + godot_number(marker.rotation * std::numbers::pi / 180) + "\n";
        add_metadata(shape, marker.size);
    }

    std::string finished() const {
        const std::string steps = resource_count_ == 0 ? "" : fmt::format("load_steps={} ", resource_count_ + 1);
        return fmt::format("[gd_scene {}format={}]\n{}\n[node name=\"Collision\" type=\"Node2D\"]\n{}", steps,
                           is_version_4_ ? 3 : 2, resources_, nodes_);
    }

private:
    // Returns its path. Characters that Godot forbids in names become `_`, and a repeated name gets a number.
    std::string add_node(std::string name, const char* type, const std::string& parent, const std::string& more = {}) {
        for (char& letter : name) {
            const bool forbidden = std::string_view(".:@/\"%\\").find(letter) != std::string_view::npos;
            if (forbidden || static_cast<unsigned char>(letter) < ' ') letter = '_';
        }
        if (name.empty()) name += '_';
        const std::string prefix = parent == "." ? "" : parent + "/";
        const std::string wanted = name;
        for (unsigned& uses = name_uses_[prefix + wanted]; uses++ > 0;) {
            name = fmt::format("{}~{}", wanted, uses);
            if (name_uses_.try_emplace(prefix + name, 1).second) break;
        }
        nodes_ += fmt::format("\n[node name={} type=\"{}\" parent={}{}]\n", godot_string(name), type,
                              godot_string(parent), more);
        return prefix + name;
    }

    std::string space_node(const std::string& space) {
        if (space.empty()) return ".";
        std::string& path = space_paths_[space];
        if (path.empty()) path = add_node(space, "Node2D", ".");
        return path;
    }

    // Returns a reference to it.
    std::string add_resource(const char* type, const std::string& members) {
        ++resource_count_;
        const std::string id =
            is_version_4_ ? fmt::format("\"{}_{}\"", type, resource_count_) : std::to_string(resource_count_);
        resources_ += fmt::format("\n[sub_resource type=\"{}\" id={}]\n{}\n", type, id, members);
        return "SubResource(" + id + ")";
    }

    void add_physics(const EnginePhysics& physics) {
        if (physics.category)
            nodes_ += fmt::format("collision_layer = {}\n", static_cast<std::uint32_t>(*physics.category));
        if (physics.mask) nodes_ += fmt::format("collision_mask = {}\n", static_cast<std::uint32_t>(*physics.mask));
        if (physics.role == Role::sensor || (!physics.friction && !physics.restitution)) return;
        const std::string members =
            fmt::format("friction = {}\nbounce = {}", godot_number(physics.friction.value_or(1)),
                        godot_number(physics.restitution.value_or(0)));
        nodes_ += "physics_material_override = " + add_resource("PhysicsMaterial", members) + "\n";
    }

    void add_metadata(const Shape& shape, std::optional<Vec2> size) {
        std::string members;
        const auto add = [&](const char* name, const std::string& value) {
            members += is_version_4_ ? fmt::format("metadata/{} = {}\n", name, value)
                                     : fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", name, value);
        };
        add("id", godot_string(shape.id));
        if (!shape.attributes().properties.empty()) add("properties", godot_value(shape.attributes().properties));
        if (size) add("size", godot_vector(*size));
        nodes_ += is_version_4_ ? members : "__meta__ = {" + members + "}\n";
    }

    std::string point_array(RingView points) const {
        return (is_version_4_ ? "PackedVector2Array(" : "PoolVector2Array(") + godot_numbers(points) + ")";
    }

    void add_shape(const char* type, const std::string& members, const std::string& placement = {}) {
        nodes_ += fmt::format("\n[node name=\"Shape{}\" type=\"CollisionShape2D\" parent={}]\n{}shape = {}\n{}",
                              ++shape_count_, godot_string(body_path_), placement, add_resource(type, members),
                              one_way_ ? "one_way_collision = true\n" : "");
    }

    void add_piece(const Piece& piece) {
        if (piece.size() > 2) return add_shape("ConvexPolygonShape2D", "points = " + point_array(piece.vertices));
        if (piece.radius == 0) return;
        const std::string radius = "radius = " + godot_number(piece.radius);
        if (piece.size() == 1) {
            return add_shape("CircleShape2D", radius, "position = " + godot_vector(piece.vertices[0]) + "\n");
        }
        // A capsule stands along y. Godot 4's height takes in the round ends, and Godot 3's does not.
        const Vec2 along = piece.vertices[1] - piece.vertices[0];
        const double height = length(along) + (is_version_4_ ? 2 * piece.radius : 0);
        const Ring axes{right_of(normalized(along)), normalized(along), piece.vertices[0] + along / 2};
        add_shape("CapsuleShape2D", radius + "\nheight = " + godot_number(height),
                  "transform = Transform2D(" + godot_numbers(axes) + ")\n");
    }

    bool is_version_4_;
    std::string resources_;
    std::string nodes_;
    std::size_t resource_count_ = 0;
    std::map<std::string, unsigned> name_uses_;  // by path
    std::map<std::string, std::string> space_paths_;
    std::string body_path_;
    std::size_t shape_count_ = 0;
    bool one_way_ = false;
};

std::string godot_scene(const Baked& baked, GodotWriter writer) {
    for (std::size_t i = 0; i < baked.bodies.size(); ++i) {
        if (baked.bodies[i].geometry.size() > 0) writer.add_body(baked.scene.shapes[i], baked.bodies[i]);
    }
    for (const EngineMarker& marker : baked.markers) writer.add_marker(baked.scene.shapes[marker.shape], marker);
    return writer.finished();
}

}  // namespace

std::string godot4_scene(const Baked& baked, const BakeOptions&) {
    return godot_scene(baked, GodotWriter(true));
}

std::string godot3_scene(const Baked& baked, const BakeOptions&) {
    return godot_scene(baked, GodotWriter(false));
}

}  // namespace collide
