#include "suite/snapshot_file.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json/writing.hpp"
#include "readers/options.hpp"
#include "scene/limits.hpp"
#include "scene/properties.hpp"
#include "suite/shared_meshes.hpp"
#include "suite/stored_format.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

class SnapshotWriter {
public:
    explicit SnapshotWriter(const Snapshot& snapshot) : snapshot_(snapshot), shared_(find_shared_meshes(snapshot)) {}

    std::string run() {
        out_ = fmt::format("{{\n  \"format\": \"{}\",\n  \"dimensions\": {},\n  \"shapes\": [", kSnapshotFormat,
                           snapshot_.dimensions);
        add_lines(snapshot_.shapes, [&](const SnapshotShape& shape) { add_shape(shape); });
        add_shared_meshes();
        add_labels();
        out_ += snapshot_.has_contacts ? ",\n  \"contacts\": [" : ",\n  \"contacts\": false";
        if (snapshot_.has_contacts)
            add_lines(snapshot_.contacts, [&](const SnapshotContact& contact) { add_contact(contact); });
        return out_ + "\n}\n";
    }

private:
    template <class Items, class Add>
    void add_lines(const Items& items, const Add& add) {
        for (const auto& item : items) {
            out_ += &item == items.data() ? "\n    " : ",\n    ";
            add(item);
        }
        out_ += items.empty() ? "]" : "\n  ]";
    }

    void add_key(std::string_view key) { out_.append(out_.back() == '{' ? "\"" : ", \"").append(key).append("\": "); }

    void add_text(std::string_view key, std::string_view text) {
        add_key(key);
        append_json_string(out_, text);
    }

    void add_point(std::string_view key, Vec2 point) {
        add_key(key);
        append_vector(out_, point, append_exact);
    }

    void add_paths(std::string_view key, const Rings& paths) {
        constexpr std::size_t kPointsOnALine = 8;
        if (paths.empty()) return;
        add_key(key);
        for (const Ring& path : paths) {
            const bool is_long = path.size() > kPointsOnALine;
            out_ += &path == paths.data() ? "[" : ",";
            if (paths.size() > 1 || is_long) out_ += "\n      ";
            for (const Vec2& point : path) {
                out_ += &point == path.data() ? "[" : is_long ? ",\n       " : ", ";
                append_vector(out_, point, append_exact);
            }
            out_ += ']';
        }
        out_ += ']';
    }

    // A long list has a line for each item, so that a change shows as a few lines.
    template <class Items, class Add>
    void add_list(std::string_view key, const Items& items, const Add& add) {
        constexpr std::size_t kItemsOnALine = 8;
        if (items.empty()) return;
        add_key(key);
        for (const auto& item : items) {
            out_ += &item == items.data() ? "[" : items.size() > kItemsOnALine ? ",\n       " : ", ";
            add(item);
        }
        out_ += ']';
    }

    void add_placed_mesh(const PlacedMesh& placed_mesh) {
        out_ += '{';
        add_list("points", placed_mesh.points, [&](Vec3 point) { append_vector(out_, point, append_exact); });
        add_list("faces", placed_mesh.faces,
                 [&](const auto& face) { out_ += fmt::format("[{}]", fmt::join(face, ",")); });
        if (placed_mesh.radius > 0) {
            add_key("radius");
            append_exact(out_, placed_mesh.radius);
        }
        out_ += '}';
    }

    void add_mesh_use(const MeshUse& use) {
        const Transform3& transform = use.transform;
        out_ += '{';
        add_text("mesh", use.name);
        add_list("transform", std::array{transform.x_axis, transform.y_axis, transform.z_axis, transform.origin},
                 [&](Vec3 column) { append_vector(out_, column + Vec3{}, append_exact); });
        out_ += '}';
    }

    void add_shared_meshes() {
        const char* lead = ",\n  \"meshes\": {\n    ";
        for (const auto& [name, mesh] : shared_.by_name) {
            out_ += fmt::format("{}{}: ", std::exchange(lead, ",\n    "), json_string(name));
            add_placed_mesh(mesh);
        }
        if (!shared_.by_name.empty()) out_ += "\n  }";
    }

    void add_world_shape(const WorldShape& world_shape, const std::vector<MeshUse>& uses) {
        add_list("solids", world_shape.meshes, [&](const PlacedMesh& placed_mesh) {
            const MeshUse& use = uses[&placed_mesh - world_shape.meshes.data()];
            use.name.empty() ? add_placed_mesh(placed_mesh) : add_mesh_use(use);
        });
        add_paths("outlines", world_shape.outlines);
        add_paths("curves", world_shape.curves);
        if (world_shape.rounds.empty()) return;
        add_key("rounds");
        for (const Round& round : world_shape.rounds) {
            out_ += &round == world_shape.rounds.data() ? "[" : ",";
            out_ += world_shape.rounds.size() > 1 ? "\n      {" : "{";
            add_point("at", round.from);
            if (round.to != round.from) add_point("to", round.to);
            add_key("radius");
            append_exact(out_, round.radius);
            out_ += '}';
        }
        out_ += ']';
    }

    void add_shape(const SnapshotShape& shape) {
        out_ += '{';
        add_text("id", shape.id);
        add_text("layer", shape.layer);
        if (!shape.space.empty()) add_text("space", shape.space);
        if (shape.marker) add_text("role", "marker");
        if (!shape.physics.empty()) {
            add_key("physics");
            out_ += shape.physics;
        }
        if (shape.motion != Vec3{} && snapshot_.dimensions == 2) {
            add_point("motion", in_plane(shape.motion));
        } else if (shape.motion != Vec3{}) {
            add_key("motion");
            append_vector(out_, shape.motion, append_exact);
        }
        add_world_shape(shape.world_shape, shared_.uses[&shape - snapshot_.shapes.data()]);
        out_ += '}';
    }

    // They stand apart from the shapes, where a reader that does not know them passes over them.
    void add_labels() {
        bool has_begun = false;
        for (const SnapshotShape& shape : snapshot_.shapes) {
            if (shape.label.empty()) continue;
            out_ += std::exchange(has_begun, true) ? ",\n    " : ",\n  \"labels\": {\n    ";
            out_ += fmt::format("{}: {}", json_string(shape.id), json_string(shape.label));
        }
        if (has_begun) out_ += "\n  }";
    }

    void add_contact(const SnapshotContact& contact) {
        out_ += '{';
        add_text("a", snapshot_.shapes[contact.a].id);
        add_text("b", snapshot_.shapes[contact.b].id);
        add_text("kind", kind_name(contact.kind));
        if (contact.kind == ContactKind::overlap) {
            add_key("depth");
            append_measured(out_, contact.depth);
        }
        out_ += '}';
    }

    const Snapshot& snapshot_;
    SharedMeshes shared_;
    std::string out_;
};

Rings read_stored_paths(const JsonValue& list, std::size_t least_points) {
    Rings paths;
    list.each_item([&](const JsonValue& item) {
        Ring& path = paths.emplace_back();
        item.each_item([&](const JsonValue& point) { path.push_back(point.vector<2>()); });
        if (path.size() < least_points) item.expected(fmt::format("at least {} points", least_points));
    });
    return paths;
}

PlacedMesh read_stored_mesh(const JsonValue& item) {
    PlacedMesh placed_mesh{{}, item["radius"].length_or(0)};
    item["points"].each_item([&](const JsonValue& point) { placed_mesh.points.push_back(read_axes(point)); });
    if (placed_mesh.points.empty()) item["points"].expected("at least one point");
    if (placed_mesh.radius > 0 && (placed_mesh.points.size() > 2 || item["faces"].exists()))
        item["radius"].expected("one or two points with it, and no faces");
    const auto last = static_cast<std::int64_t>(placed_mesh.points.size()) - 1;
    item["faces"].each_item([&](const JsonValue& face) {
        std::vector<std::uint32_t>& corners = placed_mesh.faces.emplace_back();
        face.each_item(
            [&](const JsonValue& corner) { corners.push_back(static_cast<std::uint32_t>(corner.integer(0, last))); });
        if (corners.empty()) face.expected("at least one corner");
    });
    return placed_mesh;
}

// The meshes that a snapshot stores once.
class StoredMeshes {
public:
    // Refuses too many uses before any is laid out.
    explicit StoredMeshes(const JsonValue& root) {
        for (const JsonValue& item : root["meshes"].members()) {
            PlacedMesh mesh = read_stored_mesh(item);
            if (mesh.radius > 0) item["radius"].expected("none in a mesh that is shared");
            const std::size_t vertices = expanded_vertices(mesh);
            by_name_.emplace(item.key(), Entry{std::move(mesh), vertices});
        }
        if (by_name_.empty()) return;
        std::size_t total = 0;
        root["shapes"].each_item([&](const JsonValue& shape) {
            shape["solids"].each_item([&](const JsonValue& item) {
                if (item["mesh"].exists()) total += named(item["mesh"]).vertices;
                if (total <= limits::kExpandedVertices3) return;
                item.fail("limit-exceeded", fmt::format("the meshes come to more than {} vertices once laid out",
                                                        with_separators(limits::kExpandedVertices3)));
            });
        });
    }

    PlacedMesh read_use(const JsonValue& use) const {
        constexpr std::string_view kKeys[] = {"mesh", "transform"};
        use.allow_only(kKeys);
        const std::vector<JsonValue> columns = use["transform"].items();
        if (columns.size() != 4) use["transform"].expected("three axes and an origin");
        PlacedMesh mesh = placed_at(named(use["mesh"]).mesh, {columns[0].vector<3>(), columns[1].vector<3>(),
                                                              columns[2].vector<3>(), columns[3].vector<3>()});
        const double reach = magnitude(bounds_of(mesh.points));
        if (reach > limits::kCoordinate) use["transform"].fail("limit-exceeded", beyond_largest_coordinate(reach));
        return mesh;
    }

private:
    struct Entry {
        PlacedMesh mesh;
        std::size_t vertices = 0;
    };

    const Entry& named(const JsonValue& name) const {
        const auto found = by_name_.find(name.text());
        if (found == by_name_.end()) name.expected("the name of a mesh in this snapshot");
        return found->second;
    }

    std::map<std::string, Entry> by_name_;
};

WorldShape read_world_shape(const JsonValue& shape, const StoredMeshes& meshes) {
    WorldShape world_shape{read_stored_paths(shape["outlines"], 3), {}, read_stored_paths(shape["curves"], 2)};
    shape["rounds"].each_item([&](const JsonValue& round) {
        const Vec2 from = round["at"].vector<2>();
        world_shape.rounds.push_back(
            {from, round["to"].exists() ? round["to"].vector<2>() : from, round["radius"].length_or(0)});
    });
    shape["solids"].each_item([&](const JsonValue& item) {
        world_shape.meshes.push_back(item["mesh"].exists() ? meshes.read_use(item) : read_stored_mesh(item));
    });
    return canonical(std::move(world_shape));
}

// The other roles show in a shape's physics.
bool is_marker(const JsonValue& role) {
    if (role.text_or("marker") != "marker") role.expected("\"marker\"");
    return role.exists();
}

SnapshotShape read_stored_shape(const JsonValue& item, const StoredMeshes& meshes) {
    constexpr std::string_view kKeys[] = {"id",     "layer",    "space",  "physics", "role",
                                          "motion", "outlines", "curves", "rounds",  "solids"};
    item.allow_only(kKeys);
    return {item["id"].text(),
            item["layer"].text(),
            item["space"].text_or(""),
            physics_properties(item["physics"].json(), PhysicsNames::standard),
            is_marker(item["role"]),
            item["motion"].exists() ? read_axes(item["motion"]) : Vec3{},
            read_world_shape(item, meshes),
            item.file(),
            item.line()};
}

}  // namespace

std::string snapshot_text(const Snapshot& snapshot) {
    return SnapshotWriter(snapshot).run();
}

Snapshot read_snapshot(const std::string& path) {
    const JsonDocument file = JsonDocument::load(path);
    const JsonValue root = file.root();
    require_format(root["format"], kSnapshotFormat);
    if (!root["shapes"].is_list()) root["shapes"].expected("a list");
    Snapshot snapshot{path, static_cast<int>(root["dimensions"].integer(2, 3))};
    snapshot.has_contacts = root["contacts"].is_list();
    if (!snapshot.has_contacts && root["contacts"].json() != "false") root["contacts"].expected("a list, or false");
    const StoredMeshes meshes(root);
    std::unordered_map<std::string, std::uint32_t> places;
    root["shapes"].each_item([&](const JsonValue& item) {
        snapshot.shapes.push_back(read_stored_shape(item, meshes));
        const WorldShape& world_shape = snapshot.shapes.back().world_shape;
        if (snapshot.dimensions == 2 ? !world_shape.meshes.empty()
                                     : world_shape != WorldShape{.meshes = world_shape.meshes}) {
            item.expected(fmt::format("a {}D shape, as the snapshot is", snapshot.dimensions));
        }
        if (!places.emplace(snapshot.shapes.back().id, places.size()).second)
            item["id"].expected("an id that no other shape has");
    });
    for (const JsonValue& label : root["labels"].members()) {
        const auto found = places.find(std::string(label.key()));
        if (found != places.end()) snapshot.shapes[found->second].label = label.text();
    }
    const auto place_named = [&](const JsonValue& id) {
        const auto found = places.find(id.text());
        if (found == places.end()) id.expected("the id of a shape in this snapshot");
        return found->second;
    };
    const auto read_contact = [&](const JsonValue& item) {
        const std::string kind = item["kind"].text();
        if (kind != "overlap" && kind != "touch") item["kind"].expected("overlap or touch");
        snapshot.contacts.push_back({place_named(item["a"]), place_named(item["b"]),
                                     kind == "touch" ? ContactKind::touch : ContactKind::overlap,
                                     item["depth"].length_or(0)});
    };
    if (snapshot.has_contacts) root["contacts"].each_item(read_contact);
    sort_snapshot(snapshot);
    return snapshot;
}

bool is_snapshot_file(const std::string& path) {
    if (!path.ends_with(kSnapshotExtension)) return false;
    constexpr std::size_t kHead = 256;
    const std::string_view family = kSnapshotFormat.substr(0, kSnapshotFormat.find('/') + 1);
    return load_bytes(path).view().substr(0, kHead).find(family) != std::string_view::npos;
}

}  // namespace collide
