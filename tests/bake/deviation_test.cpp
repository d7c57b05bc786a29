#include <algorithm>
#include <bit>

#include "bake/bake.hpp"
#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "writers/engines/targets.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

Part ragged_star(Random& random) {
    Polygon star{random_star(random, random.integer(6, 24), 5), {}};
    if (random.chance(0.3)) star = {random_star(random, 12, 6), {random_star(random, 5, 1.2)}};
    return {star, {random.point(-3, 3), random.real(0, 360)}};
}

// Its holes are widest where three or four walls are equally far, not in the middle of any one triangle.
Part holed_block(Random& random) {
    std::vector<std::string> rows(6, "######");
    for (std::size_t row = 1; row < 5; ++row) {
        for (std::size_t column = 1; column < 5; ++column) rows[row][column] = random.chance(0.45) ? '.' : '#';
    }
    return tilemap_of(rows, 1);
}

// Turned boxes that almost line up, whose union is cut into slivers.
Part uneven_wall(Random& random) {
    Compound wall;
    for (int i = 0; i < 4; ++i) {
        const Vec2 at = random.grid_point(0, 2) * 2 + random.point(-0.1, 0.1);
        wall.parts.push_back({Rect{random.grid_point(3, 6)}, {at, random.real(-2, 2)}});
    }
    return {wall, {}};
}

// A solid middle with spikes and notches that are too narrow for Box2D.
Part burr(Random& random) {
    Ring ring;
    for (double angle = 0; angle < 350; angle += random.chance(0.7) ? random.real(0.5, 3) : random.real(10, 40))
        ring.push_back(direction_at(angle) * random.real(2, 6));
    return {Polygon{ring, {}}, {}};
}

// What the engine is given, back in scene units. It must not be mirrored.
Figure engine_figure(const EngineBody& body, double pixels_per_meter) {
    return figure_of(
        wrapped(shifted(compound_part(body.geometry), body.origin), {.scale = Vec2::all(pixels_per_meter)}));
}

}  // namespace

TEST_CASE("A weld's deviation is GEOS's Hausdorff distance", "[bake]") {
    Random random(411);
    int moved = 0;
    for (int round = 0; round < rounds_of(60); ++round) {
        CAPTURE(round);
        const Part part =
            round % 2 == 0 ? holed_block(random) : Part{Compound{{ragged_star(random), ragged_star(random)}}, {}};
        const Baked baked = bake(scene_of({part}), {.weld = random.real(0.3, 2.2)});
        constexpr double kPrecision = 0.004;
        const double truth = hausdorff_distance(figure_of(part), figure_of(baked.scene.shapes[0].part), kPrecision);
        REQUIRE(baked.reports[0].deviation >= truth - 1e-9);
        REQUIRE(baked.reports[0].deviation <= truth + kPrecision);
        moved += truth > 0.1 ? 1 : 0;
    }
    REQUIRE(moved > 30);
}

TEST_CASE("Simplifying, after a weld or not, reports no less than GEOS's Hausdorff distance", "[bake]") {
    Random random(412);
    int tight = 0;
    for (int round = 0; round < rounds_of(60); ++round) {
        CAPTURE(round);
        const Part part = ragged_star(random);
        const BakeOptions options{.weld = round % 3 == 0 ? random.real(0.3, 1) : 0, .simplify = random.real(0.2, 1.5)};
        const Baked baked = bake(scene_of({part}), options);
        const Figure before = figure_of(part);
        const Figure after = figure_of(baked.scene.shapes[0].part);
        const double reported = baked.reports[0].deviation;
        REQUIRE(reported >= hausdorff_distance(before, after, 0.01) - 1e-9);
        if (options.weld > 0) continue;
        const double between_outlines = outline_hausdorff_distance(before, after);
        REQUIRE(reported >= between_outlines - 1e-9);
        tight += reported > 0 && reported < between_outlines + 1e-9 ? 1 : 0;
    }
    REQUIRE(tight > 20);
}

TEST_CASE("Box2D's bodies are within their deviation, cover their area and have no cracks, by GEOS", "[bake]") {
    Random random(413);
    int thickened = 0;
    for (int round = 0; round < rounds_of(48); ++round) {
        CAPTURE(round);
        const Part near = round % 2 == 0 ? uneven_wall(random) : burr(random);
        const Part part = round % 5 == 0 ? shifted(near, random.point(-1e5, 1e5)) : near;
        const BakeOptions options{.method = static_cast<PartitionMethod>(round % 3),
                                  .target = target_named("box2d"),
                                  .pixels_per_meter = random.real(4, 20),
                                  .y_axis = YAxis::down};
        const Baked baked = bake(scene_of({part}), options);
        if (!baked.rejections.empty()) continue;
        const ShapeReport& report = baked.reports[0];
        const Figure before = figure_of(part);
        const Figure after = engine_figure(baked.bodies[0], options.pixels_per_meter);
        const double thickness = 0.02 * options.pixels_per_meter;
        REQUIRE(report.deviation >= hausdorff_distance(before, after, thickness / 20) - 1e-9);
        REQUIRE(report.deviation < 3 * thickness);
        REQUIRE(report.area == within(union_area(after), 1e-3));
        REQUIRE(area_lost_within(before, after, 1.5 * thickness) < 1e-3);

        double sum = 0;
        const Pieces& pieces = baked.bodies[0].geometry.pieces;
        for (std::size_t i = 0; i < pieces.size(); ++i) sum += piece_area(pieces[i]);
        thickened += sum * options.pixels_per_meter * options.pixels_per_meter > report.area + 0.01 ? 1 : 0;
    }
    REQUIRE(thickened > 15);
}

TEST_CASE("The area of round parts and polygons is that of GEOS's union", "[bake]") {
    Random random(414);
    for (int round = 0; round < rounds_of(60); ++round) {
        CAPTURE(round);
        // On a grid, so that parts coincide and touch. The polygons that stand for round parts fall short by 0.07%.
        Compound parts;
        Rings outlines;
        for (int i = random.integer(2, 6); i > 0; --i) {
            const Vec2 at = random.grid_point(0, 3);
            const Vec2 to = at + random.grid_point(1, 2);
            const double radius = random.integer(1, 2);
            const int kind = random.integer(0, 2);
            const Ring core = kind == 0   ? Ring{at}
                              : kind == 1 ? Ring{at, to}
                                          : Ring{at, {to.x, at.y}, to, {at.x, to.y}};
            parts.parts.push_back(piece_part({core, kind == 2 ? 0 : radius}));
            outlines.push_back(kind == 2 ? core : rounded_outline(core, radius));
        }
        const ShapeReport report = bake(scene_of({{parts, {}}})).reports[0];
        REQUIRE(report.area >= union_area(outlines) - 1e-9);
        REQUIRE(report.area <= union_area(outlines) * 1.001);
        REQUIRE(report.area_before == report.area);
    }
}

// By its bits, since a cast is what an optimiser may drop.
TEST_CASE("Every number of an engine's body is a 32-bit one", "[bake]") {
    const auto is_float = [](double value) { return std::bit_cast<std::uint64_t>(value) % (1U << 29) == 0; };
    Random random(415);
    for (const char* target : {"box2d", "godot4"}) {
        const Part part = shifted(ragged_star(random), random.point(1e5, 1e6));
        const EngineBody body =
            bake(scene_of({part}), {.target = target_named(target), .pixels_per_meter = 1}).bodies[0];
        REQUIRE((is_float(body.origin.x) && is_float(body.origin.y)));
        REQUIRE_FALSE(body.geometry.pieces.empty());
        for (std::size_t i = 0; i < body.geometry.pieces.size(); ++i) {
            for (const Vec2 at : body.geometry.pieces[i].vertices) REQUIRE((is_float(at.x) && is_float(at.y)));
        }
    }
}
