// The short cuts for huge, layered and slanted shapes, each against the long way round.
#include <algorithm>
#include <cmath>

#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "narrowphase/2d/depth/depth.hpp"
#include "world/contacts.hpp"

namespace collide::testing {
namespace {

Ring long_oval(Random& random, int corners, double radius) {
    const Vec2 radii{radius, radius * (random.chance(0.5) ? 1 : random.real(0.05, 1))};
    const double turn = random.chance(0.5) ? 0 : random.real(0, 360);
    Ring points(static_cast<std::size_t>(corners));
    for (int i = 0; i < corners; ++i)
        points[static_cast<std::size_t>(i)] = scaled(direction_at(360.0 * i / corners), radii);
    return convex_hull(transformed(points, to_transform({{}, turn})));
}

std::vector<std::string> random_rows(Random& random, int width, int height, double density) {
    std::vector<std::string> rows(static_cast<std::size_t>(height));
    for (std::string& row : rows) {
        for (int x = 0; x < width; ++x) row += random.chance(density) ? '#' : '.';
    }
    rows[0][0] = '#';
    return rows;
}

// Full tiles, slopes, a disc and a rough block.
Part mixed_layer(Random& random, int side) {
    TileGrid grid{{4, 4}, static_cast<std::uint32_t>(side), static_cast<std::uint32_t>(side), {}, {}};
    grid.tiles = {{Polygon{{{0, 4}, {4, 0}, {4, 4}}, {}}, {}},
                  {Circle{1.8}, {{2, 2}}},
                  {Polygon{{{0.1, 0.3}, {3.9, 0.7}, {3.5, 3.9}, {0.5, 3.2}}, {}}, {}}};
    for (int i = 0; i < side * side; ++i) grid.cells.push_back(static_cast<std::uint32_t>(random.integer(0, 4)));
    return {Tilemap{std::make_shared<const TileGrid>(std::move(grid))}, {}};
}

Part layer_of_discs(Random& random, int side) {
    TileGrid grid{{4, 4}, static_cast<std::uint32_t>(side), static_cast<std::uint32_t>(side), {}, {}};
    grid.tiles = {{Circle{2}, {{2, 2}}}};
    for (int i = 0; i < side * side; ++i) grid.cells.push_back(random.integer(0, 1) == 0 ? 0 : TileGrid::kFirstShaped);
    return {Tilemap{std::make_shared<const TileGrid>(std::move(grid))}, {}};
}

CompositePair pair_in(const World<2>& world) {
    return {*world.bodies[0].composite, *world.bodies[1].composite, world.bodies[1].origin - world.bodies[0].origin};
}

TEST_CASE("a thinned difference says just what the whole one does", "[world]") {
    Random random(21);
    int thinned = 0;
    const int rounds = rounds_of(300);
    for (int round = 0; round < rounds; ++round) {
        const Ring big = long_oval(random, random.integer(300, 3000), 500);
        const Ring other = round % 10 == 0  ? long_oval(random, 400, 30)
                           : round % 3 == 0 ? Ring{{0, 0}}
                           : round % 3 == 1 ? Ring{{-4, -4}, {4, -4}, {4, 4}, {-4, 4}}
                                            : convex_hull(random_star(random, 5, 9));
        const Vec2 on_rim = big[static_cast<std::size_t>(random.integer(0, static_cast<int>(big.size()) - 1))];
        Vec2 offset = round % 7 == 0 ? on_rim : on_rim * random.real(round % 5 == 0 ? 0 : 0.97, 1.03);
        Piece a{big};
        Piece b{other, other.size() == 1 ? 5.0 : 0};
        if (random.chance(0.5)) {
            std::swap(a, b);
            offset = -offset;
        }
        MinkowskiDifference whole;
        MinkowskiDifference near;
        whole.assign(a, b, offset);
        near.assign_near(a, b, offset, {}, 1e-11);
        thinned += near.sides().size() < whole.sides().size() ? 1 : 0;
        REQUIRE(near.gap_at({}, 1e-11).distance == whole.gap_at({}, 1e-11).distance);
        REQUIRE(near.gap_at({}, 1e-11).normal == whole.gap_at({}, 1e-11).normal);
        REQUIRE(near.core_points({}) == whole.core_points({}));
    }
    CHECK(thinned > rounds / 2);
}

TEST_CASE("a path enters a thinned difference when it enters the whole one", "[world]") {
    Random random(25);
    int entered = 0;
    const int rounds = rounds_of(300);
    for (int round = 0; round < rounds; ++round) {
        const Ring big = long_oval(random, random.integer(600, 3000), 500);
        const Ring other = round % 2 == 0 ? Ring{{0, 0}} : convex_hull(random_star(random, 5, 9));
        const Piece b{other, round % 4 == 0 ? 5.0 : 0};
        const Vec2 offset = big[static_cast<std::size_t>(random.integer(0, 299))] * random.real(1, 1.2);
        const Vec2 along = direction_at(random.real(0, 360)) * random.real(10, 1500);
        MinkowskiDifference whole;
        MinkowskiDifference near;
        whole.assign({big}, b, offset);
        near.assign_along({big}, b, offset, along, 2e-6);
        REQUIRE(near.sides().size() < whole.sides().size());
        REQUIRE(near.entry_time(along, 1e-6) == whole.entry_time(along, 1e-6));
        entered += whole.entry_time(along, 1e-6) ? 1 : 0;
    }
    CHECK(entered > rounds / 10);
}

TEST_CASE("layers of full tiles part by the least whole number of tiles", "[world]") {
    Random random(22);
    for (int round = 0; round < rounds_of(6); ++round) {
        const int width = random.integer(16, 28);
        const int height = random.integer(16, 28);
        const auto a = random_rows(random, width, height, random.real(0.2, 0.6));
        const auto b = random_rows(random, width, height, random.real(0.2, 0.6));
        const auto is_free = [&](int dx, int dy) {
            for (int y = std::max(0, -dy); y < std::min(height, height - dy); ++y) {
                for (int x = std::max(0, -dx); x < std::min(width, width - dx); ++x) {
                    if (b[y][x] == '#' && a[y + dy][x + dx] == '#') return false;
                }
            }
            return true;
        };
        Vec2 best = Vec2::all(1000);
        for (int dx = -width; dx <= width; ++dx) {
            for (int dy = -height; dy <= height; ++dy) {
                const Vec2 shift{3.0 * dx, 3.0 * dy};
                if (length_squared(shift) <= length_squared(best) && is_free(dx, dy)) best = shift;
            }
        }
        const Contact<2> contact =
            contact_between(World<2>(scene_of({tilemap_of(a, 3), tilemap_of(b, 3)})), 0, 1).value();
        REQUIRE(contact.exact);
        REQUIRE(distance(contact.normal * contact.amount, best) == within(0));
    }
}

TEST_CASE("every free translation is in an opening", "[world]") {
    Random random(23);
    const PairLimits limits({1e-6}, 1e-12);
    int shut = 0;
    int free = 0;
    for (int round = 0; round < rounds_of(6); ++round) {
        const Placement placement{random.point(-6, 6), round % 2 == 0 ? 0 : random.real(0, 360)};
        const World<2> world(scene_of({mixed_layer(random, 5), wrapped(mixed_layer(random, 4), placement)}));
        const CompositePair pair = pair_in(world);
        Openings openings = Openings::between(pair, limits).value();
        while (openings.radius() < 100) openings.widen(100, SIZE_MAX);
        const Bounds2 meeting = moved(difference(pair.a.bounds(), pair.b.bounds()), -pair.offset);
        for (int sample = 0; sample < 400; ++sample) {
            const Vec2 at = meeting.min + scaled(meeting.size(), random.point(0, 1));
            const bool is_open = openings.meets({at, at});
            const bool blocked = OverlapTest().overlaps({pair.a, pair.b, pair.offset + at}, limits);
            REQUIRE((is_open || blocked));
            shut += is_open ? 0 : 1;
            free += blocked ? 0 : 1;
        }
    }
    CHECK(shut > 500);
    CHECK(free > 50);
}

TEST_CASE("layers of shaped tiles part exactly, in a few steps, and nothing shorter parts them", "[world]") {
    Random random(24);
    const PairLimits limits({1e-6}, 1e-12);
    for (int round = 0; round < rounds_of(4); ++round) {
        const auto layer = [&] { return round % 4 == 3 ? layer_of_discs(random, 30) : mixed_layer(random, 16); };
        const Part a = layer();
        const Part b = shifted(layer(), random.point(-3, 3));
        const World<2> world(scene_of({a, b}));
        const CompositePair pair = pair_in(world);
        const Separation way = DepthSearch().shortest(pair, limits, 2'000'000);
        REQUIRE(way.exact);
        OverlapTest test;
        REQUIRE_FALSE(test.overlaps({pair.a, pair.b, pair.offset + way.translation}, limits));
        for (int degrees = 0; degrees < 720; ++degrees) {
            const Vec2 shorter = direction_at(degrees / 2.0) * (length(way.translation) * random.real(0.97, 0.9999));
            REQUIRE(test.overlaps({pair.a, pair.b, pair.offset + shorter}, limits));
        }
    }
}

TEST_CASE("a disc sinks into a fan of slivers as deep as its centre is near the surface", "[world]") {
    Random random(25);
    Ring surface(1500);
    for (std::size_t i = 0; i < surface.size(); ++i) {
        const auto x = static_cast<double>(i);
        surface[i] = {4 * x, 150 * direction_at(x * 0.45).y};
    }
    Ring outline = surface;
    outline.insert(outline.end(), {{surface.back().x, 600}, {0, 600}});
    std::vector<Part> parts{{Polygon{outline, {}}, {}}};
    for (std::size_t i = 20; i + 20 < surface.size(); i += 20)
        parts.push_back({Circle{8}, {surface[i] - Vec2{0, random.real(0.5, 12)}}});
    const World<2> world(scene_of(parts));
    REQUIRE(world.bodies[0].composite->is_crowded());
    for (std::uint32_t k = 1; k < parts.size(); ++k) {
        const Vec2 centre = parts[k].placement.position;
        double apart = kInfinity;
        for (std::size_t i = 1; i < surface.size(); ++i)
            apart = std::min(apart, distance(centre, closest_on_segment(surface[i - 1], surface[i], centre)));
        const std::optional<Contact<2>> contact = contact_between(world, 0, k);
        REQUIRE(contact.has_value() == (apart < 8));
        // In a hollow the way out may be a little longer, between two edges.
        if (contact) REQUIRE(contact->amount == within(8 - apart, 1e-4));
    }
}

TEST_CASE("slanted walls have the contacts that testing every pair finds", "[world]") {
    Random random(26);
    std::vector<Part> parts;
    for (int i = 0; i < 200; ++i) {
        const Placement placement{{random.integer(0, 400) * 2.0, 0}, i % 20 == 0 ? 46.0 : 45.0};
        const Geometry wall = i % 3 == 0   ? Geometry(Box{{3000, 1}})
                              : i % 3 == 1 ? Geometry(Capsule{{-1500, 0}, {1500, 0}, 0.7})
                                           : Geometry(Polyline{{{-1500, 0}, {0, 2}, {1500, 0}}});
        parts.push_back({wall, placement});
    }
    parts.push_back({Compound{}, {}});
    const World<2> world(scene_of(parts));
    for (const double margin : {0.0, 3.0}) {
        const Contacts<2> found = find_contacts(world, {.margin = margin, .measure = false});
        CHECK(found.stats.candidates < parts.size() * parts.size() / 8);
        std::vector<IndexPair> all;
        for (std::uint32_t a = 0; a < 200; ++a) {
            for (std::uint32_t b = a + 1; b < 200; ++b) all.push_back({a, b});
        }
        std::vector<Contact<2>> expected;
        world.bodies.test_pairs(all, {world.settings.tolerance, margin, false}, expected);
        REQUIRE(expected.size() > 100);
        REQUIRE(found.list.size() == expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i)
            REQUIRE(IndexPair{found.list[i].a, found.list[i].b} == IndexPair{expected[i].a, expected[i].b});
    }
}

}  // namespace
}  // namespace collide::testing
