#include <utility>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "writers/engines/engine_text.hpp"

namespace collide {
namespace {

void append_box2d_points(std::string& out, RingView points) {
    out += '[';
    for (const Vec2 point : points) {
        if (out.back() != '[') out += ',';
        append_vector(out, point, append_float);
    }
    out += ']';
}

// One member of a body: a list with an item on each line, so that a change shows as a short diff.
class FixtureList {
public:
    explicit FixtureList(const char* name) : text_(fmt::format(",\n \"{}\":[", name)) {}

    std::string& next() { return text_ += text_.back() == '[' ? "\n  " : ",\n  "; }
    std::string finished() const { return text_ + ']'; }

private:
    std::string text_;
};

void append_box2d_fixtures(std::string& out, const BakedGeometry& geometry) {
    FixtureList polygons("polygons");
    FixtureList circles("circles");
    FixtureList capsules("capsules");
    FixtureList segments("segments");
    FixtureList chains("chains");
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) {
        const Piece piece = geometry.pieces[i];
        if (piece.size() > 2) append_box2d_points(polygons.next(), piece.vertices);
        if (piece.radius == 0) continue;
        std::string& item = piece.size() == 1 ? circles.next() : capsules.next();
        append_vector(item += piece.size() == 1 ? "{\"center\":" : "{\"a\":", piece.vertices[0], append_float);
        if (piece.size() == 2) append_vector(item += ",\"b\":", piece.vertices[1], append_float);
        append_float(item += ",\"radius\":", piece.radius);
        item += '}';
    }
    const std::vector<Vec2> ends = segment_ends(geometry);
    for (std::size_t i = 0; i < ends.size(); i += 2) append_box2d_points(segments.next(), {&ends[i], 2});
    for (const Ring& loop : geometry.loops) append_box2d_points(chains.next(), loop);
    for (const FixtureList* list : {&polygons, &circles, &capsules, &segments, &chains}) out += list->finished();
}

void append_box2d_body(std::string& out, const Baked& baked, std::size_t index) {
    const Shape& shape = baked.scene.shapes[index];
    const ShapeAttributes& attributes = shape.attributes();
    append_json_string(out += "{\"id\":", shape.id);
    append_json_string(out += ",\"layer\":", attributes.layer);
    if (!attributes.space.empty()) append_json_string(out += ",\"space\":", attributes.space);
    append_vector(out += ",\"position\":", baked.bodies[index].origin, append_float);
    out += ",\"physics\":" + physics_json(attributes);
    if (!attributes.properties.empty()) out += ",\"properties\":" + attributes.properties;
    if (!baked.sources.empty()) {
        out += ",\"sources\":";
        char separator = '[';
        for (const std::string& id : baked.sources[index]) append_json_string(out += std::exchange(separator, ','), id);
        out += ']';
    }
    append_box2d_fixtures(out, baked.bodies[index].geometry);
    out += '}';
}

void append_box2d_place(std::string& out, const EngineMarker& marker) {
    append_vector(out += ",\"position\":", marker.centre, append_float);
    append_vector(out += ",\"size\":", marker.size, append_float);
}

}  // namespace

std::string box2d_json(const Baked& baked, const BakeOptions& options) {
    std::string out = R"({"format":"collide-box2d/1","pixels_per_meter":)";
    append_exact(out, options.pixels_per_meter);
    out += fmt::format(R"(,"y_axis":"{}","bodies":[)", engine_y_axis(options) == YAxis::up ? "up" : "down");
    for (std::size_t i = 0; i < baked.bodies.size(); ++i) {
        if (baked.bodies[i].geometry.size() == 0) continue;
        append_box2d_body(out += out.back() == '[' ? "\n" : ",\n", baked, i);
    }
    if (baked.markers.empty()) return out + "\n]}\n";
    return out + "\n],\"markers\":" + markers_json(baked, append_box2d_place) + "}\n";
}

}  // namespace collide
