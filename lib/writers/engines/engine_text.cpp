#include "writers/engines/engine_text.hpp"

#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "json/writing.hpp"
#include "scene/roles.hpp"

namespace collide {
namespace {

nlohmann::json property_value(const ShapeAttributes& attributes, const char* name) {
    if (attributes.properties.find(name) == std::string::npos) return {};
    const nlohmann::json all = nlohmann::json::parse(attributes.properties, nullptr, false);
    return all.contains(name) ? all[name] : nlohmann::json();
}

}  // namespace

EnginePhysics engine_physics(const ShapeAttributes& attributes) {
    if (attributes.properties.empty()) return {role_of(attributes)};
    const nlohmann::json physics = nlohmann::json::parse(physics_json(attributes));
    const auto number = [&](const char* name) -> std::optional<double> {
        if (!physics.contains(name) || !physics[name].is_number()) return std::nullopt;
        return physics[name].get<double>();
    };
    const auto bits = [&](const char* name) -> std::optional<std::int64_t> {
        const std::optional<double> value = number(name);
        if (!value || *value != std::floor(*value) || std::abs(*value) >= 0x1p32) return std::nullopt;
        return static_cast<std::int64_t>(*value);
    };
    return {role_of(attributes), property_value(attributes, "isStatic") != false,
            number("friction"),  number("restitution"),
            number("density"),   bits("category"),
            bits("mask"),        bits("group")};
}

std::string text_property(const ShapeAttributes& attributes, const char* name) {
    const nlohmann::json value = property_value(attributes, name);
    return value.is_string() ? value.get<std::string>() : std::string();
}

std::optional<double> number_property(const ShapeAttributes& attributes, const char* name) {
    const nlohmann::json value = property_value(attributes, name);
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

void append_attributes(std::string& out, const ShapeAttributes& attributes) {
    append_json_string(out += ",\"layer\":", attributes.layer);
    if (!attributes.space.empty()) append_json_string(out += ",\"space\":", attributes.space);
    if (!attributes.properties.empty()) out += ",\"properties\":" + attributes.properties;
}

std::string physics_json(const ShapeAttributes& attributes) {
    const std::string physics = physics_of(attributes);
    return physics.empty() ? "{}" : physics;
}

std::string markers_json(const Baked& baked, MarkerPlaceWriter append_place) {
    std::string out = "[";
    for (const EngineMarker& marker : baked.markers) {
        const Shape& shape = baked.scene.shapes[marker.shape];
        append_json_string(out += out.size() == 1 ? "\n{\"id\":" : ",\n{\"id\":", shape.id);
        append_place(out, marker);
        if (marker.rotation != 0) append_exact(out += ",\"rotation\":", marker.rotation);
        append_attributes(out, shape.attributes());
        out += '}';
    }
    return out + (baked.markers.empty() ? "]" : "\n]");
}

void append_float(std::string& out, double value) {
    fmt::format_to(std::back_inserter(out), "{}", static_cast<float>(value) + 0.0F);
}

std::vector<Vec2> segment_ends(const BakedGeometry& geometry) {
    std::vector<Vec2> ends;
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) {
        const Piece piece = geometry.pieces[i];
        if (!piece.has_area()) ends.insert(ends.end(), {piece.vertices.front(), piece.vertices.back()});
    }
    for (const Polyline& curve : geometry.curves) {
        const std::size_t size = curve.points.size();
        for (std::size_t i = 0; i + (curve.closed ? 0 : 1) < size; ++i) {
            ends.insert(ends.end(), {curve.points[i], curve.points[next_index(i, size)]});
        }
    }
    return ends;
}

Pieces without_capsules(const Pieces& pieces) {
    Pieces plain;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece piece = pieces[i];
        if (piece.size() != 2 || piece.radius == 0) {
            plain.add(piece);
            continue;
        }
        const Vec2 a = piece.vertices[0];
        const Vec2 b = piece.vertices[1];
        const Vec2 side = left_of(normalized(b - a)) * piece.radius;
        const std::array<Vec2, 4> box{{a - side, b - side, b + side, a + side}};
        if (convex_winding(box) > 0) plain.add({box});
        plain.add({{&a, 1}, piece.radius});
        plain.add({{&b, 1}, piece.radius});
    }
    return plain;
}

}  // namespace collide
