#include "bake/bake.hpp"

#include <algorithm>

#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

// Flat-sided, so that GEOS has its exact area. Tiles keep to the axes, where their edges meet exactly.
Part random_area(Random& random) {
    const Placement placement{random.point(-4, 4), random.real(0, 360), {random.chance(0.3) ? -1.5 : 1.0, 1}};
    switch (random.integer(0, 3)) {
        case 0: return {Polygon{random_star(random, random.integer(4, 30), 5), {}}, placement};
        case 1: return {Polygon{random_star(random, 12, 6), {random_star(random, 5, 1.2)}}, placement};
        case 2: return {Rect{random.grid_point(1, 5)}, {random.grid_point(-3, 3)}};
        default: break;
    }
    std::vector<std::string> rows(4, "#####");
    for (std::string& row : rows) {
        for (std::size_t i = 1; i < row.size(); ++i) row[i] = random.chance(0.6) ? '#' : '.';
    }
    return shifted(tilemap_of(rows, 1), random.grid_point(-3, 3));
}

const std::vector<Part>& baked_parts(const Baked& baked) {
    REQUIRE(baked.scene.shapes.size() == 1);
    return std::get<Compound>(baked.scene.shapes[0].part.geometry).parts;
}

// Two areas are the same if neither adds to the other.
void require_same_area(const Part& a, const Part& b) {
    const double both = union_area(figure_of({Compound{{a, b}}, {}}));
    REQUIRE(union_area(figure_of(a)) == within(both, 1e-7));
    REQUIRE(union_area(figure_of(b)) == within(both, 1e-7));
}

double shoelace_area(const Ring& ring) {
    double sum = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) sum += cross(ring[i], ring[(i + 1) % ring.size()]);
    return sum / 2;
}

}  // namespace

TEST_CASE("Baked pieces are convex, within the cap, and tile what GEOS says the shapes cover", "[bake]") {
    Random random(401);
    for (int round = 0; round < rounds_of(150); ++round) {
        CAPTURE(round);
        std::vector<Part> parts(random.integer(1, 4));
        for (Part& part : parts) part = random_area(random);
        const Part whole{Compound{parts}, {}};
        BakeOptions options;
        options.method = static_cast<PartitionMethod>(round % 3);
        options.max_vertices = random.chance(0.5) ? 0 : random.integer(3, 8);
        options.merge = random.chance(0.5);
        const Baked baked = bake(options.merge ? scene_of(parts) : scene_of({whole}), options);

        double sum = 0;
        for (const Part& piece : baked_parts(baked)) {
            const Ring& ring = std::get<Polygon>(piece.geometry).points;
            if (options.max_vertices > 0) REQUIRE(ring.size() <= options.max_vertices);
            if (options.method == PartitionMethod::triangles) REQUIRE(ring.size() == 3);
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
                REQUIRE(
                    std::all_of(ring.begin(), ring.end(), [&](Vec2 v) { return cross(edge, v - ring[i]) > -1e-9; }));
            }
            sum += shoelace_area(ring);
        }
        REQUIRE(sum == within(union_area(figure_of(whole)), 1e-7));
        require_same_area(baked.scene.shapes[0].part, whole);
        REQUIRE(baked.reports[0].area == within(sum, 1e-7));
        REQUIRE(baked.reports[0].pieces == baked_parts(baked).size());
    }
}

TEST_CASE("Merged chains enclose the union, with holes wound the other way", "[bake]") {
    Random random(402);
    int holes = 0;
    for (int round = 0; round < rounds_of(100); ++round) {
        CAPTURE(round);
        const std::vector<Part> parts{random_area(random), random_area(random), random_area(random)};
        BakeOptions options;
        options.merge = options.chains = true;
        const Baked baked = bake(scene_of(parts), options);
        const Figure whole = figure_of({Compound{parts}, {}});
        double sum = 0;
        for (const Part& loop : baked_parts(baked)) {
            const Polyline& line = std::get<Polyline>(loop.geometry);
            REQUIRE(line.closed);
            sum += shoelace_area(line.points);
            holes += shoelace_area(line.points) < 0 ? 1 : 0;
            // No seam is left: just to the right of an edge is outside.
            for (std::size_t i = 0; i < line.points.size(); ++i) {
                const Vec2 from = line.points[i];
                const Vec2 to = line.points[(i + 1) % line.points.size()];
                const Vec2 beside = lerp(from, to, 0.5) - left_of(normalized(to - from)) * 1e-8;
                REQUIRE(gap_to_point(whole, beside) == within(1e-8, 5e-9));
            }
        }
        REQUIRE(sum == within(union_area(whole), 1e-7));
    }
    REQUIRE(holes > 20);
}

TEST_CASE("Simplifying moves an outline no farther than asked, or than reported", "[bake]") {
    Random random(403);
    std::size_t removed = 0;
    for (int round = 0; round < rounds_of(100); ++round) {
        CAPTURE(round);
        const Ring ring = random_star(random, random.integer(10, 40), 5);
        const Placement placement{random.point(-9, 9), random.real(0, 360), Vec2::all(random.real(0.5, 3))};
        BakeOptions options;
        options.chains = true;
        options.simplify = random.real(0.2, 1.5);
        const Baked baked = bake(scene_of({{Polygon{ring, {}}, placement}}), options);
        const Figure outline = figure_of(baked.scene.shapes[0].part);
        double farthest = 0;
        for (const Vec2 vertex : ring)
            farthest = std::max(farthest, gap_to_point(outline, apply(to_transform(placement), vertex)));
        REQUIRE(farthest <= baked.reports[0].deviation + 1e-9);
        REQUIRE(baked.reports[0].deviation <= options.simplify + 1e-9);
        removed += ring.size() - std::get<Polyline>(baked_parts(baked)[0].geometry).points.size();
    }
    REQUIRE(removed > 300);
}

TEST_CASE("Welding closes a gap no wider than asked, and leaves a wider one", "[bake]") {
    Random random(404);
    for (int round = 0; round < rounds_of(60); ++round) {
        CAPTURE(round);
        BakeOptions options;
        options.weld = random.real(0.05, 0.5);
        const bool closes = round % 2 == 0;
        const double gap = options.weld * (closes ? random.real(0.1, 0.95) : random.real(1.05, 2));
        const Placement placement{random.point(-9, 9), random.real(0, 360)};
        const Part apart{Compound{{{Rect{{3, 4}}, {}}, {Rect{{2, 4}}, {{3 + gap, 0}}}}}, placement};
        const Part joined{Rect{{5 + gap, 4}}, placement};
        require_same_area(bake(scene_of({apart}), options).scene.shapes.at(0).part, closes ? joined : apart);
    }
}
