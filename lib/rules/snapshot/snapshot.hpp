// A scene's geometry and contacts in a form that two versions of it can be compared in.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/finding.hpp"
#include "rules/prepared_scene.hpp"
#include "rules/snapshot/cell_numbering.hpp"
#include "rules/world_shape.hpp"

namespace collide {

struct SnapshotShape {
    std::string id;
    std::string layer;
    std::string space;
    std::string physics;  // as physics_of gives it
    bool marker = false;
    Vec3 motion;
    WorldShape world_shape;  // canonical
    std::string file;        // where the shape is written; the rest is not stored
    std::uint32_t line = 0;
    std::vector<ValueSource> sources;
    std::string resource;                     // the Godot resource that holds its form
    std::string label = {};                   // as label_of gives it; stored, but never compared
    std::optional<CellNumbering> cells = {};  // for tiles
    std::optional<Part> part_3d = {};         // tells which of its meshes are instances
};

struct SnapshotContact {
    std::uint32_t a = 0;  // indices into its shapes; a < b
    std::uint32_t b = 0;
    ContactKind kind = ContactKind::overlap;
    double depth = 0;
    std::optional<Vec3> point;  // not stored
    Parting parting = {};       // of an overlap; not stored
};

struct Snapshot {
    std::string file;
    int dimensions = 2;
    std::vector<SnapshotShape> shapes;      // in id_before order
    std::vector<SnapshotContact> contacts;  // by a, then b
    YAxis y_axis = YAxis::down;             // not stored
    bool has_contacts = true;               // false: they were not looked for
};

struct SnapshotOptions {
    bool contacts = true;
};

// Compares runs of digits by value, so that `wall/9` comes before `wall/10`.
bool id_before(std::string_view a, std::string_view b);

// Throws Error past a limit.
Snapshot take_snapshot(const PreparedScene& prepared, const SnapshotOptions& options = {});

// Puts shapes and contacts in their order.
void sort_snapshot(Snapshot& snapshot);

// Null if there is none.
const SnapshotShape* find_shape(const Snapshot& snapshot, std::string_view id);

// What differs by more than `tolerance`: shapes first, then contacts, if both have them. Shapes pair up by id. Those
// left over, and those whose id is only their index in the file, pair up by geometry. Throws Error past a limit.
Findings compare_snapshots(const Snapshot& before, const Snapshot& after, double tolerance);

}  // namespace collide
