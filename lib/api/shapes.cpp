// The values are spelled as a scene and read, so that one set of rules checks both.
#include <cmath>

#include <nlohmann/json.hpp>

#include "api/access.hpp"
#include "scene/roles.hpp"

namespace collide::api::shapes {
namespace {

using Json = nlohmann::ordered_json;

class ShapeSpeller {
public:
    ShapeSpeller(const Shape& shape, std::size_t index, bool in_3d)
        : shape_(shape), id_(shape.id.empty() ? '#' + std::to_string(index) : shape.id), in_3d_(in_3d) {}

    Json json() const {
        Json parts = Json::array();
        for (const Part& part : shape_.parts) parts.push_back(placed(part));
        Json out = parts.size() == 1 ? parts[0] : Json{{"type", "compound"}, {"parts", parts}};
        out["id"] = id_;
        out["layer"] = shape_.layer;
        out["motion"] = vector(shape_.motion);
        if (!shape_.space.empty()) out["space"] = shape_.space;
        if (shape_.role) out["role"] = role_name(static_cast<collide::Role>(*shape_.role));
        if (shape_.properties.empty()) return out;
        if (!Json::accept(shape_.properties)) fail("expected its properties to be JSON");
        out["properties"] = Json::parse(shape_.properties);
        return out;
    }

    Json operator()(Point /*unused*/) const { return {{"type", "point"}}; }
    Json operator()(const Circle& circle) const {
        return {{"type", in_3d_ ? "sphere" : "circle"}, {"radius", number(circle.radius)}};
    }
    Json operator()(const Box& box) const { return {{"type", "box"}, {"size", vector(box.size)}}; }
    Json operator()(const Rect& rect) const { return {{"type", "rect"}, {"size", vector(rect.size)}}; }
    Json operator()(const Ellipse& ellipse) const { return {{"type", "ellipse"}, {"radii", vector(ellipse.radii)}}; }
    Json operator()(const Hull& hull) const { return {{"type", "hull"}, {"points", vectors(hull.points)}}; }
    Json operator()(const Capsule& capsule) const {
        Json out{
            {"type", capsule.radius == 0 ? "segment" : "capsule"}, {"a", vector(capsule.a)}, {"b", vector(capsule.b)}};
        if (capsule.radius != 0) out["radius"] = number(capsule.radius);
        return out;
    }
    Json operator()(const Polyline& line) const {
        return {{"type", "polyline"}, {"points", vectors(line.points)}, {"closed", line.closed}};
    }
    Json operator()(const Polygon& polygon) const {
        Json holes = Json::array();
        for (const Points& hole : polygon.holes) holes.push_back(vectors(hole));
        return {{"type", "polygon"}, {"points", vectors(polygon.points)}, {"holes", holes}};
    }
    Json operator()(const Tilemap& map) const {
        return {{"type", "tilemap"}, {"tile_size", vector(map.tile_size)}, {"rows", map.rows}};
    }
    Json operator()(const Mesh& mesh) const {
        return {{"type", "mesh"}, {"vertices", vectors(mesh.vertices)}, {"faces", mesh.faces}, {"close", mesh.close}};
    }

private:
    [[noreturn]] void fail(const std::string& message) const {
        throw collide::Error(collide::Diagnostic{Severity::error, "bad-value", message, "", 0, id_});
    }

    // JSON would spell any other as null, which leaves a field out.
    double number(double value) const {
        if (!std::isfinite(value)) fail("expected finite numbers");
        return value;
    }

    Json vector(Vector value) const {
        if (in_3d_) return {number(value.x), number(value.y), number(value.z)};
        if (value.z != 0) fail("expected z to be 0 in a 2D scene");
        return {number(value.x), number(value.y)};
    }

    Json vectors(const Points& points) const {
        Json out = Json::array();
        for (const Vector point : points) out.push_back(vector(point));
        return out;
    }

    Json placed(const Part& part) const {
        if (!in_3d_ && (part.rotation.x != 0 || part.rotation.y != 0))
            fail("expected a rotation about z in a 2D scene");
        Json out = std::visit(*this, part.geometry);
        out["position"] = vector(part.position);
        out["rotation"] = in_3d_ ? vector(part.rotation) : Json(number(part.rotation.z));
        out["scale"] = vector({part.scale.x, part.scale.y, in_3d_ ? part.scale.z : 0});
        return out;
    }

    const Shape& shape_;
    std::string id_;
    bool in_3d_;
};

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

Scene make_scene(const std::vector<Shape>& shapes, const Settings& settings) {
    const std::string text = guarded([&] {
        Json head{{"dimensions", settings.dimensions},
                  {"y_axis", settings.y_up ? "up" : "down"},
                  {"ignore", settings.ignore}};
        if (settings.tolerance) head["tolerance"] = checked_length(*settings.tolerance, "a tolerance");
        std::string out = text_of(head);
        out.pop_back();
        out += R"(,"shapes":[)";
        for (std::size_t i = 0; i < shapes.size(); ++i)
            out += (i == 0 ? "" : ",") + text_of(ShapeSpeller(shapes[i], i, settings.dimensions == 3).json());
        return out + "]}";
    });
    return Scene::parse(text, {.from = "scene", .no_project = true});
}

}  // namespace collide::api::shapes
