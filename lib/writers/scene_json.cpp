#include "writers/scene_json.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "scene/roles.hpp"
#include "scene/shapes_3d.hpp"

namespace collide {
namespace {

// Stand for the cell values from TileGrid::kEmpty on.
constexpr std::string_view kCellCharacters = ".#ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz123456789";

// The prototypes that a scene uses, each after those that it contains. Imports can bring in two of one name.
class PrototypeNames {
public:
    explicit PrototypeNames(const Scene& scene) {
        for (const Shape& shape : scene.shapes) collect(shape.part);
    }

    const std::vector<const Prototype*>& in_order() const { return order_; }
    const std::string& of(const Prototype& prototype) const { return names_.at(&prototype); }

private:
    void collect(const Part& part) {
        if (const auto* ref = std::get_if<Part3Ref>(&part.geometry)) {
            collect_within(ref->part3->geometry);
        } else if (const auto* map = std::get_if<Tilemap>(&part.geometry)) {
            for (const Part& tile : map->grid->tiles) collect(tile);
        } else {
            collect_within(part.geometry);
        }
    }

    template <class Kind>
    void collect_within(const Kind& geometry) {
        if (const auto* compound = std::get_if<Compound>(&geometry)) {
            for (const Part& inner : compound->parts) collect(inner);
        } else if (const auto* instance = std::get_if<Instance>(&geometry)) {
            if (!names_.contains(instance->of.get())) add(*instance->of);
        }
    }

    void add(const Prototype& prototype) {
        collect(prototype.part);
        std::string name = prototype.name;
        std::size_t& uses = uses_[prototype.name];
        while (!taken_.insert(name).second) name = fmt::format("{}~{}", prototype.name, ++uses + 1);
        names_.emplace(&prototype, std::move(name));
        order_.push_back(&prototype);
    }

    std::vector<const Prototype*> order_;
    std::map<const Prototype*, std::string> names_;
    std::map<std::string, std::size_t> uses_;
    std::set<std::string> taken_;
};

template <class Kind, class Flat, class Deep>
concept OneOf = std::is_same_v<Kind, Flat> || std::is_same_v<Kind, Deep>;

class ShapeWriter {
public:
    ShapeWriter(std::string& out, const PrototypeNames& names) : out_(out), names_(names) {}

    void shape(const Shape& shape, int dimensions, std::span<const std::string> sources) {
        const ShapeAttributes& attributes = shape.attributes();
        out_ += "{\"id\":";
        append_json_string(out_, shape.id);
        if (attributes.layer != "default") text("layer", attributes.layer);
        if (!attributes.space.empty()) text("space", attributes.space);
        if (attributes.role) text("role", role_name(*attributes.role));
        if (!attributes.properties.empty()) key("properties") += attributes.properties;
        if (attributes.motion != Vec3{} && dimensions == 3) vector("motion", attributes.motion);
        if (attributes.motion != Vec3{} && dimensions == 2)
            vector("motion", Vec2{attributes.motion.x, attributes.motion.y});
        if (!sources.empty()) list("sources", sources, [&](const std::string& id) { append_json_string(out_, id); });
        members(shape.part);
        out_ += '}';
    }

    void part(const Part& part) {
        out_ += '{';
        members(part);
        out_ += '}';
    }

private:
    std::string& key(std::string_view name) {
        return out_.append(out_.back() == '{' ? "\"" : ",\"").append(name).append("\":");
    }
    void text(std::string_view name, std::string_view value) { append_json_string(key(name), value); }
    void number(std::string_view name, double value) { append_exact(key(name), value); }
    void vector(std::string_view name, Vec2 value) { append_vector(key(name), value, append_exact); }
    void vector(std::string_view name, Vec3 value) { append_vector(key(name), value, append_exact); }

    template <class Items, class Write>
    void list(const Items& items, const Write& write) {
        out_ += '[';
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (i > 0) out_ += ',';
            write(items[i]);
        }
        out_ += ']';
    }

    template <class Items, class Write>
    void list(std::string_view name, const Items& items, const Write& write) {
        key(name);
        list(items, write);
    }

    template <int D>
    void points(const std::vector<Vec<D>>& ring) {
        list(ring, [&](Vec<D> point) { append_vector(out_, point, append_exact); });
    }

    void begin(std::string_view type, const Placement& placement) {
        text("type", type);
        if (placement.position != Vec2{}) vector("position", placement.position);
        if (placement.rotation != 0) number("rotation", placement.rotation);
        if (placement.scale != Vec2{1, 1}) vector("scale", placement.scale);
    }

    void begin(std::string_view type, const Placement3& placement) {
        text("type", type);
        if (placement.position != Vec3{}) vector("position", placement.position);
        if (placement.rotation != Rotation3{}) vector("rotation", placement.rotation.xyz);
        if (placement.rotation.w) {
            out_.back() = ',';
            append_exact(out_, *placement.rotation.w);
            out_ += ']';
        }
        if (placement.scale != Vec3::all(1)) vector("scale", placement.scale);
    }

    void members(const Part& part) {
        std::visit([&](const auto& geometry) { write(geometry, part.placement); }, part.geometry);
    }

    template <class AnyPlacement>
    void write(const Point&, const AnyPlacement& placement) {
        begin("point", placement);
    }

    void write(const Circle& circle, const Placement& placement) {
        begin("circle", placement);
        number("radius", circle.radius);
    }

    void write(const Ellipse& ellipse, const Placement& placement) {
        begin("ellipse", placement);
        vector("radii", ellipse.radii);
    }

    void write(const Rect& rect, const Placement& placement) {
        begin("rect", placement);
        vector("size", rect.size);
    }

    template <OneOf<Box, Box3> Kind, class AnyPlacement>
    void write(const Kind& box, const AnyPlacement& placement) {
        begin("box", placement);
        vector("size", box.size);
    }

    template <OneOf<Segment, Segment3> Kind, class AnyPlacement>
    void write(const Kind& segment, const AnyPlacement& placement) {
        begin("segment", placement);
        vector("a", segment.a);
        vector("b", segment.b);
    }

    template <OneOf<Capsule, Capsule3> Kind, class AnyPlacement>
    void write(const Kind& capsule, const AnyPlacement& placement) {
        begin("capsule", placement);
        vector("a", capsule.a);
        vector("b", capsule.b);
        number("radius", capsule.radius);
    }

    void write(const Polyline& line, const Placement& placement) {
        begin("polyline", placement);
        if (line.closed) key("closed") += "true";
        key("points");
        points(line.points);
    }

    void write(const Polygon& polygon, const Placement& placement) {
        begin("polygon", placement);
        key("points");
        points(polygon.points);
        if (!polygon.holes.empty()) list("holes", polygon.holes, [&](const Ring& hole) { points(hole); });
    }

    template <class AnyPlacement>
    void write(const Compound& compound, const AnyPlacement& placement) {
        begin("compound", placement);
        list("parts", compound.parts, [&](const Part& inner) { part(inner); });
    }

    template <class AnyPlacement>
    void write(const Instance& instance, const AnyPlacement& placement) {
        begin("instance", placement);
        text("of", names_.of(*instance.of));
    }

    void write(const Tilemap& map, const Placement& placement) {
        const TileGrid& grid = *map.grid;
        const bool as_text = TileGrid::kFirstShaped + grid.tiles.size() <= kCellCharacters.size();
        begin("tilemap", placement);
        vector("tile_size", grid.tile_size);
        if (!grid.tiles.empty()) {
            key("tiles") += '{';
            for (std::size_t i = 0; i < grid.tiles.size(); ++i) {
                const std::size_t value = TileGrid::kFirstShaped + i;
                key(as_text ? std::string(1, kCellCharacters[value]) : std::to_string(value));
                part(grid.tiles[i]);
            }
            out_ += '}';
        }
        key("rows") += '[';
        for (std::size_t y = 0; y < grid.height; ++y) {
            out_ += y == 0 ? "\n  " : ",\n  ";
            const std::span<const std::uint32_t> row(grid.cells.data() + y * grid.width, grid.width);
            if (as_text) {
                out_ += '"';
                for (const std::uint32_t cell : row) out_ += kCellCharacters[cell];
                out_ += '"';
            } else {
                list(row, [&](std::uint32_t cell) { out_ += std::to_string(cell); });
            }
        }
        out_ += ']';
    }

    void write(const Part3Ref& ref, const Placement&) {
        std::visit([&](const auto& geometry) { write(geometry, ref.part3->placement); }, ref.part3->geometry);
    }

    void write(const Sphere& sphere, const Placement3& placement) {
        begin("sphere", placement);
        number("radius", sphere.radius);
    }

    void write(const Hull& hull, const Placement3& placement) {
        begin("hull", placement);
        key("points");
        points(hull.points);
    }

    void write(const Mesh& mesh, const Placement3& placement) {
        begin("mesh", placement);
        key("vertices");
        points(mesh.data->vertices);
        key("faces") += '[';
        for (std::size_t i = 0; i < mesh.data->face_count(); ++i) {
            if (i > 0) out_ += ',';
            list(mesh.data->face(i), [&](std::uint32_t corner) { out_ += std::to_string(corner); });
        }
        out_ += ']';
    }

    std::string& out_;
    const PrototypeNames& names_;
};

std::string scene_heading(const SceneSettings& settings, const PrototypeNames& names) {
    std::string out = R"({"format":"collide-scene/1")";
    if (settings.dimensions != 2) out += fmt::format(",\"dimensions\":{}", settings.dimensions);
    if (settings.tolerance != tolerance::kDefaultContact) append_exact(out += ",\"tolerance\":", settings.tolerance);
    if (settings.y_axis == YAxis::up) out += R"(,"y_axis":"up")";
    for (std::size_t i = 0; i < settings.ignore.size(); ++i) {
        append_json_string(out += i == 0 ? ",\n\"ignore\":[[" : ",[", settings.ignore[i].first);
        append_json_string(out += ',', settings.ignore[i].second);
        out += i + 1 == settings.ignore.size() ? "]]" : "]";
    }
    for (const Prototype* prototype : names.in_order()) {
        out += prototype == names.in_order().front() ? ",\n\"prototypes\":{\n" : ",\n";
        append_json_string(out, names.of(*prototype));
        ShapeWriter(out += ':', names).part(prototype->part);
    }
    return out + (names.in_order().empty() ? "" : "\n}") + ",\n\"shapes\":[";
}

}  // namespace

void write_scene_json(const Scene& scene, Sink sink, std::span<const std::vector<std::string>> sources) {
    constexpr std::size_t kShapesPerBlock = 1024;
    const PrototypeNames names(scene);
    sink(scene_heading(scene.settings, names));
    const auto format = [&](Block block, std::string& out) {
        for (std::size_t i = block.begin; i < block.end; ++i) {
            out += i == 0 ? "\n" : ",\n";
            ShapeWriter(out, names)
                .shape(scene.shapes[i], scene.settings.dimensions,
                       sources.empty() ? std::span<const std::string>() : sources[i]);
        }
    };
    parallel_text(scene.shapes.size(), kShapesPerBlock, format, sink);
    sink("\n]}\n");
}

std::string scene_json(const Scene& scene, std::span<const std::vector<std::string>> sources) {
    std::string text;
    write_scene_json(
        scene, [&](std::string_view bytes) { text += bytes; }, sources);
    return text;
}

}  // namespace collide
