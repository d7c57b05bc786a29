#include <numbers>

#include "geometry/orientation.hpp"
#include "geometry/ring.hpp"
#include "helpers/catch.hpp"
#include "helpers/random.hpp"

using namespace collide;

TEST_CASE("orientation is exact beside a line", "[geometry]") {
    for (int i = 0; i < 40; ++i) {
        for (int j = 0; j < 40; ++j) {
            const Vec2 point{0.5 + i * 0x1p-53, 0.5 + j * 0x1p-53};
            REQUIRE(orientation(point, {12, 12}, {24, 24}) == (j > i ? 1 : j < i ? -1 : 0));
        }
    }
}

TEST_CASE("turns, convexity and star centres are exact beside a line", "[geometry]") {
    for (int i = 0; i < 40; ++i) {
        for (int j = 0; j < 40; ++j) {
            const Vec2 point{0.5 + i * 0x1p-53, 0.5 + j * 0x1p-53};
            REQUIRE(is_left_turn(point, {12, 12}, {24, 24}) == (j > i));
            REQUIRE(convex_winding(Ring{point, {12, 12}, {24, 24}, {0, 30}}) == (j > i ? 1 : 0));
            REQUIRE(convex_winding(Ring{{30, 0}, point, {12, 12}, {24, 24}}) == (j < i ? -1 : 0));
        }
    }
    // The mean of the vertices is the origin, which one edge points straight at or just misses.
    for (const double aside : {-0x1p-51, 0.0, 0x1p-51}) {
        const Ring ring{{1, 1}, {2, 2 + aside}, {-1, 1}, {-1, -1}, {-2, -2 - aside}, {1, -1}};
        CHECK(star_centre(ring).has_value() == (aside > 0));
    }
}

TEST_CASE("directions match the C library, and quarter turns are exact", "[geometry]") {
    testing::Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const double degrees = random.real(-800, 800);
        const long double radians = degrees * std::numbers::pi_v<long double> / 180;
        REQUIRE(direction_at(degrees).x == within(static_cast<double>(std::cos(radians)), 4e-16));
        REQUIRE(direction_at(degrees).y == within(static_cast<double>(std::sin(radians)), 4e-16));
    }
    CHECK(direction_at(90) == Vec2{0, 1});
    CHECK(direction_at(-180) == Vec2{-1, 0});
    CHECK(direction_at(990) == Vec2{0, -1});
}

TEST_CASE("a star that winds twice is not convex", "[geometry]") {
    Ring star;
    for (int i = 0; i < 5; ++i) star.push_back(direction_at(144.0 * i));
    CHECK(convex_winding(star) == 0);
    CHECK(convex_winding(convex_hull(star)) == 1);
}
