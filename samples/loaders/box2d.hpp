// Loads `collide bake --target box2d` into Box2D 2.4, where filters have 16 bits. Keep the JSON alive, since each body
// points to its own, and give the world a LevelListener.
#include <functional>
#include <set>
#include <vector>

#include <box2d/box2d.h>
#include <nlohmann/json.hpp>

constexpr uintptr_t kOneWay = 1, kSensor = 2;  // a fixture's user data

b2Vec2 to_vec(const nlohmann::json& point) { return {point[0].get<float>(), point[1].get<float>()}; }

std::vector<b2Vec2> to_vecs(const nlohmann::json& points) {
    std::vector<b2Vec2> result;
    for (const auto& point : points) result.push_back(to_vec(point));
    return result;
}

b2Body* load_body(b2World& world, const nlohmann::json& data) {
    b2BodyDef definition;
    definition.position = to_vec(data["position"]);
    definition.userData.pointer = reinterpret_cast<uintptr_t>(&data);
    b2Body* body = world.CreateBody(&definition);

    const nlohmann::json& physics = data["physics"];
    b2FixtureDef fixture;
    fixture.isSensor = physics.contains("sensor");
    fixture.friction = physics.value("friction", 0.2F);
    fixture.restitution = physics.value("restitution", 0.0F);
    fixture.density = physics.value("density", 1.0F);
    fixture.filter.categoryBits = static_cast<uint16>(physics.value("category", 1));
    fixture.filter.maskBits = static_cast<uint16>(physics.value("mask", 0xFFFF));
    fixture.filter.groupIndex = static_cast<int16>(physics.value("group", 0));
    fixture.userData.pointer = physics.contains("sensor") ? kSensor : physics.contains("one_way") ? kOneWay : 0;
    const auto attach = [&](const b2Shape& shape) {
        fixture.shape = &shape;
        body->CreateFixture(&fixture);
    };
    const auto attach_circle = [&](b2Vec2 center, float radius) {
        b2CircleShape circle;
        circle.m_p = center;
        circle.m_radius = radius;
        attach(circle);
    };

    for (const auto& points : data["polygons"]) {
        b2PolygonShape polygon;
        polygon.Set(to_vecs(points).data(), static_cast<int>(points.size()));
        attach(polygon);
    }
    for (const auto& circle : data["circles"]) attach_circle(to_vec(circle["center"]), circle["radius"]);
    for (const auto& capsule : data["capsules"]) {  // 2.4 has none: use a box and two circles
        const b2Vec2 a = to_vec(capsule["a"]), b = to_vec(capsule["b"]);
        b2PolygonShape box;
        box.SetAsBox(b2Distance(a, b) / 2, capsule["radius"], 0.5F * (a + b), b2Atan2(b.y - a.y, b.x - a.x));
        attach(box);
        attach_circle(a, capsule["radius"]);
        attach_circle(b, capsule["radius"]);
    }
    for (const auto& ends : data["segments"]) {
        b2EdgeShape edge;
        edge.SetTwoSided(to_vec(ends[0]), to_vec(ends[1]));
        attach(edge);
    }
    for (const auto& points : data["chains"]) {
        b2ChainShape chain;
        chain.CreateLoop(to_vecs(points).data(), static_cast<int>(points.size()));
        attach(chain);
    }
    return body;
}

// A body that meets a one-way fixture from anywhere but above passes through it.
struct LevelListener : b2ContactListener {
    std::function<void(const nlohmann::json& sensor, b2Fixture* other)> on_sensor;
    std::set<b2Contact*> passing;

    void BeginContact(b2Contact* contact) override {
        b2WorldManifold manifold{};  // its normal points from A to B
        contact->GetWorldManifold(&manifold);
        const auto meet = [&](b2Fixture* own, b2Fixture* other, float up) {
            if (own->GetUserData().pointer == kOneWay && up < 0.5F) passing.insert(contact);
            if (own->GetUserData().pointer != kSensor || !on_sensor) return;
            on_sensor(*reinterpret_cast<const nlohmann::json*>(own->GetBody()->GetUserData().pointer), other);
        };
        meet(contact->GetFixtureA(), contact->GetFixtureB(), manifold.normal.y);
        meet(contact->GetFixtureB(), contact->GetFixtureA(), -manifold.normal.y);
    }
    void EndContact(b2Contact* contact) override { passing.erase(contact); }
    void PreSolve(b2Contact* contact, const b2Manifold*) override { contact->SetEnabled(!passing.count(contact)); }
};
