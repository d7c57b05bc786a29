// The convex workloads as Box2D shapes.
#pragma once

#include <numbers>
#include <vector>

#include <box2d/box2d.h>
#include <nlohmann/json.hpp>

namespace peer {

inline b2Vec2 vector_of(const nlohmann::json& pair) {
    return {pair[0].get<float>(), pair[1].get<float>()};
}

struct Box2dScene {
    struct Placed {
        const b2Shape* shape;
        b2Transform transform;

        b2AABB bounds() const {
            b2AABB box;
            shape->ComputeAABB(&box, transform, 0);
            return box;
        }
    };

    std::vector<b2CircleShape> circles;
    std::vector<b2PolygonShape> polygons;
    std::vector<Placed> placed;

    explicit Box2dScene(const nlohmann::json& shapes) {
        circles.reserve(shapes.size());
        polygons.reserve(shapes.size());
        for (const nlohmann::json& shape : shapes) {
            const auto radians = static_cast<float>(shape.value("rotation", 0.0) * std::numbers::pi / 180);
            placed.push_back({add(shape), {vector_of(shape["position"]), b2Rot(radians)}});
        }
    }

private:
    const b2Shape* add(const nlohmann::json& shape) {
        const auto& type = shape["type"].get_ref<const std::string&>();
        if (type == "circle") {
            circles.emplace_back().m_radius = shape["radius"].get<float>();
            return &circles.back();
        }
        b2PolygonShape& polygon = polygons.emplace_back();
        if (type == "polygon") {
            std::vector<b2Vec2> points;
            for (const nlohmann::json& point : shape["points"]) points.push_back(vector_of(point));
            polygon.Set(points.data(), static_cast<int>(points.size()));
        } else {
            const b2Vec2 half = 0.5F * vector_of(shape["size"]);
            polygon.SetAsBox(half.x, half.y, type == "rect" ? half : b2Vec2(0, 0), 0);
        }
        polygon.m_radius = 0;  // its skin would find contacts that are not there
        return &polygon;
    }
};

}  // namespace peer
