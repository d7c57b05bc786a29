#include "rules/snapshot/change_source.hpp"

#include <algorithm>
#include <cmath>

#include "json/value.hpp"

namespace collide {
namespace {

std::vector<std::string> changed_physics(const std::string& old, const std::string& now) {
    const JsonDocument before({old.empty() ? "{}" : std::string_view(old)}, {});
    const JsonDocument after({now.empty() ? "{}" : std::string_view(now)}, {});
    const auto text_of = [](const JsonValue& value) { return value.exists() ? value.json() : ""; };
    std::vector<std::string> names;
    for (const JsonDocument* side : {&after, &before}) {
        for (const JsonValue& member : side->root().members()) {
            const std::string name(member.key());
            if (text_of(before.root()[name]) != text_of(after.root()[name])) names.push_back(name);
        }
    }
    names.emplace_back("physics");
    return names;
}

// A capsule that only grew longer has one side of its bounds as it was.
bool keeps_a_side(const SnapshotShape& old, const SnapshotShape& shape) {
    const Vec3 was = world_shape_bounds(old.world_shape).size();
    const Vec3 is = world_shape_bounds(shape.world_shape).size();
    const auto kept = [&](int axis) { return std::abs(was[axis] - is[axis]) <= 2 * tolerance::kStoredRounding; };
    const int longest = is.x == largest(is) ? 0 : is.y == largest(is) ? 1 : 2;
    return is.z == 0 ? kept(1 - longest) && !kept(longest) : kept(0) + kept(1) + kept(2) == 2;
}

std::vector<std::string> aspects_of(const std::string& code, const SnapshotShape& old, const SnapshotShape& shape) {
    if (code == "shape-moved") return {"position"};
    if (code == "space-changed") return {"space"};
    if (code == "layer-changed") return {"category", "physics"};
    if (code == "physics-changed") return changed_physics(old.physics, shape.physics);
    if (code != "shape-grew" && code != "shape-shrank" && code != "shape-changed") return {};
    if (keeps_a_side(old, shape)) return {"length", "size"};
    return {"size"};
}

}  // namespace

void point_at_change(Diagnostic& change, const SnapshotShape& old, const SnapshotShape& shape) {
    if (shape.sources.empty()) return;
    for (const std::string& aspect : aspects_of(change.code, old, shape)) {
        const auto found = std::find_if(shape.sources.begin(), shape.sources.end(),
                                        [&](const ValueSource& source) { return source.aspect == aspect; });
        if (found == shape.sources.end()) continue;
        change.file = found->file;
        change.line = found->line;
        return;
    }
}

}  // namespace collide
