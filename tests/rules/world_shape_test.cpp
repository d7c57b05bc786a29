#include "rules/world_shape.hpp"

#include <algorithm>

#include "bake/bake.hpp"
#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "rules/snapshot/snapshot.hpp"

namespace collide::testing {
namespace {

double geos_distance(const Figure& figure, Vec2 point) {
    return std::max(0.0, gap_between(figure, figure_of({Point{}, {point}})));
}

// The greatest distance from `outer` of a lattice of points in `inner` and of points along its edges.
double sampled_reach(const Part& inner, const Part& outer) {
    constexpr int kSteps = 12;
    const Figure inside = figure_of(inner);
    const Figure target = figure_of(outer);
    const WorldShape world_shape = world_shape_of(inner);
    const Bounds3 bounds = world_shape_bounds(world_shape);
    Ring points;
    for (int i = 0; i <= kSteps; ++i) {
        for (int k = 0; k <= kSteps; ++k) {
            points.push_back(in_plane(bounds.min) + scaled(in_plane(bounds.size()), Vec2{1.0 * i, 1.0 * k} / kSteps));
        }
        for (const Rings* paths : {&world_shape.outlines, &world_shape.curves}) {
            for (const Ring& path : *paths) {
                for (std::size_t k = 1; k < path.size(); ++k)
                    points.push_back(lerp(path[k - 1], path[k], 1.0 * i / kSteps));
            }
        }
    }
    double farthest = 0;
    for (const Vec2 point : points) {
        if (geos_distance(inside, point) < 1e-9) farthest = std::max(farthest, geos_distance(target, point));
    }
    return farthest;
}

Snapshot snapshot_of_scene(Scene scene) {
    return take_snapshot(*PreparedScene::prepare(std::move(scene)));
}

TEST_CASE("a reach is attained, and GEOS finds no point beyond it", "[rules]") {
    // What the polygons that stand for round parts of this size may be off by.
    constexpr double kSlack = 0.01;
    Random random(5);
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        const auto part = [&] { return round % 2 == 0 ? random_part(random, 1) : random_grid_part(random, 1); };
        const Part inner = part();
        const Part outer = part();
        const std::optional<Overhang> reach = overhang_beyond(world_shape_of(inner), world_shape_of(outer), 1e-6);
        CHECK(sampled_reach(inner, outer) <= (reach ? reach->distance : 0) + kSlack);
        if (!reach) continue;
        CHECK(geos_distance(figure_of(inner), in_plane(reach->position)) <= kSlack);
        CHECK(std::abs(geos_distance(figure_of(outer), in_plane(reach->position)) - reach->distance) <= kSlack);
    }
}

TEST_CASE("cutting and shuffling change no snapshot, and any nudge does", "[rules]") {
    Random random(6);
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        std::vector<Part> parts(6);
        for (Part& part : parts) part = round % 2 == 0 ? random_part(random, 8) : random_grid_part(random, 6);
        const Snapshot before = snapshot_of_scene(scene_of(parts));
        Scene cut = bake(scene_of(parts), {.method = PartitionMethod::triangles}).scene;
        std::reverse(cut.shapes.begin(), cut.shapes.end());
        for (const Finding& change : compare_snapshots(before, snapshot_of_scene(cut), tolerance::kDefaultSnapshot)) {
            FAIL_CHECK(describe_problem(change.diagnostic));
        }

        parts[0].placement.position += direction_at(random.real(0, 360)) * 0.01;
        const Findings changes =
            compare_snapshots(before, snapshot_of_scene(scene_of(parts)), tolerance::kDefaultSnapshot);
        REQUIRE(!changes.empty());
        CHECK(changes[0].diagnostic.code == "shape-moved");
        CHECK(std::abs(changes[0].amount.value_or(0) - 0.01) < 1e-6);
    }
}

TEST_CASE("ids sort with their numbers by value", "[rules]") {
    const std::vector<std::string> ids{"", "#2", "#10", "a", "a/9", "a/09", "a/10", "a/10b", "ab"};
    for (std::size_t i = 0; i < ids.size(); ++i) {
        for (std::size_t k = 0; k < ids.size(); ++k) CHECK(id_before(ids[i], ids[k]) == (i < k));
    }
}

}  // namespace
}  // namespace collide::testing
