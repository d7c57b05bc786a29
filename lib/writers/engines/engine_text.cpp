#include "writers/engines/engine_text.hpp"

#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "scene/properties.hpp"

namespace collide {

EnginePhysics engine_physics(const std::string& properties) {
    if (properties.empty()) return {};
    const std::string text = physics_properties(properties);
    const nlohmann::json physics = text.empty() ? nlohmann::json::object() : nlohmann::json::parse(text);
    const auto number = [&](const char* name) -> std::optional<double> {
        if (!physics.contains(name) || !physics[name].is_number()) return std::nullopt;
        return physics[name].get<double>();
    };
    const auto bits = [&](const char* name) -> std::optional<std::int64_t> {
        const std::optional<double> value = number(name);
        if (!value || *value != std::floor(*value) || std::abs(*value) >= 0x1p32) return std::nullopt;
        return static_cast<std::int64_t>(*value);
    };
    const nlohmann::json all = nlohmann::json::parse(properties, nullptr, false);
    const bool moves = all.contains("isStatic") && all["isStatic"] == false;
    return {physics.contains("sensor"),
            physics.contains("one_way"),
            !moves,
            number("friction"),
            number("restitution"),
            number("density"),
            bits("category"),
            bits("mask"),
            bits("group")};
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
