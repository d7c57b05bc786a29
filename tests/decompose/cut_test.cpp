#include "decompose/2d/cut.hpp"

#include <algorithm>

#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

double area_of_cut(const Cut& cut) {
    double area = 0;
    for (std::size_t i = 0; i < cut.pieces.size(); ++i) area += piece_area(cut.pieces[i]);
    return area;
}

Cut cut_rings(const Rings& rings) {
    return cut_part({Polygon{rings[0], {rings.begin() + 1, rings.end()}}, {}});
}

// Each probe must be in one piece if the rings enclose it an odd number of times, else in none.
void require_even_odd_cover(const Rings& rings, Random& random) {
    const Cut cut = cut_rings(rings);
    for (std::size_t i = 0; i < cut.pieces.size(); ++i) {
        if (cut.pieces[i].size() > 2) REQUIRE(convex_winding(cut.pieces[i].vertices) == 1);
    }
    for (int probe = 0; probe < 20; ++probe) {
        const Vec2 point = random.point(-6, 6);
        int covering = 0;
        for (std::size_t i = 0; i < cut.pieces.size(); ++i) covering += encloses(cut.pieces[i].vertices, point) ? 1 : 0;
        REQUIRE(covering ==
                std::count_if(rings.begin(), rings.end(), [&](const Ring& r) { return encloses(r, point); }) % 2);
    }
}

}  // namespace

TEST_CASE("tangles on a grid keep their even-odd area, also when turned", "[decompose]") {
    Random random(1);
    for (int round = 0; round < rounds_of(600); ++round) {
        CAPTURE(round);
        Rings rings(static_cast<std::size_t>(random.integer(1, 3)));
        const int reach = random.integer(2, 5);
        for (Ring& ring : rings) {
            for (int i = random.integer(3, 12); i > 0; --i) ring.push_back(random.grid_point(-reach, reach));
        }
        const double area = even_odd_area(rings);
        REQUIRE(area_of_cut(cut_rings(rings)) == within(area));
        require_even_odd_cover(rings, random);

        // Turning the points themselves makes every touch and overlap a near miss.
        const Transform turn = to_transform({{}, random.real(0, 360)});
        for (Ring& ring : rings) ring = transformed(ring, turn);
        REQUIRE(area_of_cut(cut_rings(rings)) == within(area));
        require_even_odd_cover(rings, random);
    }
}

TEST_CASE("an outline that folds back along turned lines keeps its area", "[decompose]") {
    Random random(5);
    for (int round = 0; round < rounds_of(400); ++round) {
        CAPTURE(round);
        Ring ring(static_cast<std::size_t>(random.integer(4, 14)));
        for (Vec2& point : ring)
            point = {random.chance(0.85) ? 0.0 : random.integer(-1, 1), 1.0 * random.integer(-16, 15)};
        REQUIRE(area_of_cut(cut_rings({transformed(ring, to_transform({{}, random.real(0, 360)}))})) ==
                within(even_odd_area({ring})));
    }
}

TEST_CASE("a long outline with many holes is covered once", "[decompose]") {
    Random random(2);
    Rings rings{random_star(random, 1000, 100)};
    for (int i = 0; i < 100; ++i) {
        rings.push_back(
            transformed(random_star(random, 7, 2), {.origin = {i % 10 * 5.0 - 22, std::floor(i / 10.0) * 5 - 22}}));
    }
    const Cut cut = cut_rings(rings);
    Rings pieces;
    for (std::size_t i = 0; i < cut.pieces.size(); ++i)
        pieces.emplace_back(cut.pieces[i].vertices.begin(), cut.pieces[i].vertices.end());
    CHECK(cut.warnings.empty());
    CHECK(area_of_cut(cut) == within(even_odd_area(rings), 1e-7));
    CHECK(union_area(pieces) == within(area_of_cut(cut), 1e-7));
    CHECK(signed_area(cut.outline) == within(area_of_cut(cut), 1e-7));
}

TEST_CASE("crossings warn with their place and touches do not", "[decompose]") {
    const Cut bow_tie = cut_part({Polygon{{{0, 0}, {20, 20}, {20, 0}, {0, 20}}, {}}, {{100, 0}}});
    REQUIRE(bow_tie.warnings.size() == 1);
    CHECK(bow_tie.warnings[0].code == "self-crossing");
    CHECK(bow_tie.warnings[0].position == std::vector<double>{110, 10});
    CHECK(cut_rings({{{0, 0}, {10, 10}, {20, 20}, {20, 0}, {10, 10}, {0, 20}}}).warnings.size() == 1);

    CHECK(cut_rings({{{0, 0}, {10, 0}, {10, 10}, {20, 10}, {20, 20}, {10, 20}, {10, 10}, {0, 10}}}).warnings.empty());
    CHECK(cut_rings({{{0, 0}, {40, 0}, {40, 20}, {20, 0}, {0, 20}}}).warnings.empty());
    for (const double x : {0.1, 0.2, 0.3, 0.7}) {
        CHECK(cut_rings({{{0, 0}, {1, 3}, {-1, 3}, {x, 3 * x}, {-1, 0}}}).warnings.empty());
    }
}

TEST_CASE("a polygon with no area is its outline", "[decompose]") {
    for (const Ring& ring : {Ring{{0, 0}, {1, 1}, {3, 3}}, Ring{{0, 0}, {0.1, 0.3}, {0.3, 0.9}}}) {
        const Cut cut = cut_rings({ring});
        REQUIRE(cut.warnings.size() == 1);
        CHECK(cut.warnings[0].code == "zero-area");
        CHECK(cut.pieces.size() == 3);
        CHECK(cut.pieces[0].size() == 2);
    }
}

TEST_CASE("round parts stay round unless stretched", "[decompose]") {
    CHECK(cut_part({Circle{2}, {{}, 33, {-3, 3}}}).pieces[0].radius == within(6));
    const Cut ellipse = cut_part({Circle{2}, {{}, 0, {3, 1}}});
    CHECK(piece_bounds(ellipse.pieces[0]) == Bounds2{{-6, -2}, {6, 2}});
    CHECK(area_of_cut(ellipse) == Approx(12 * 3.14159265).epsilon(2 * tolerance::kCurveError));
}

TEST_CASE("instances of instances are refused before they are laid out", "[decompose]") {
    Part part{Rect{{1, 1}}, {}};
    for (int level = 0; level < 40; ++level) {
        const Part use{Instance{std::make_shared<const Prototype>(Prototype{"p", part})}, {}};
        part = {Compound{{use, use}}, {}};
    }
    CHECK_THROWS_AS(cut_part(part), Error);
}
