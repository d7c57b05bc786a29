#include "decompose/2d/partition.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "decompose/2d/flatten.hpp"
#include "geometry/orientation.hpp"
#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "polygon/even_odd.hpp"
#include "polygon/overlay.hpp"
#include "polygon/simplify.hpp"
#include "polygon/unite.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

// Requires convex pieces that cover `area` once, and returns how many there are.
std::size_t checked_piece_count(const Rings& area, const PartitionOptions& options = {}) {
    Pieces pieces;
    add_partition(area, options, pieces);
    Rings rings;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        REQUIRE(convex_winding(pieces[i].vertices) == 1);
        if (options.rules.max_vertices != 0) REQUIRE(pieces[i].size() <= options.rules.max_vertices);
        rings.emplace_back(pieces[i].vertices.begin(), pieces[i].vertices.end());
    }
    REQUIRE(signed_area(rings) == within(signed_area(area)));
    rings.insert(rings.end(), area.begin(), area.end());
    REQUIRE(even_odd_area(rings) == within(0.0));
    return pieces.size();
}

bool is_open_diagonal(const Ring& ring, std::size_t a, std::size_t b) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (orientation(ring[a], ring[b], ring[i]) == 0 && strictly_between(ring[a], ring[b], ring[i])) return false;
        if (segments_cross(ring[a], ring[b], ring[i], ring[next_index(i, ring.size())])) return false;
    }
    return encloses(ring, lerp(ring[a], ring[b], 0.5));
}

// Some diagonal must leave the first reflex vertex, so trying each of them tries every partition.
std::size_t fewest_by_search(Ring ring) {
    const auto is_reflex = [&] { return orientation(ring.back(), ring[0], ring[1]) < 0; };
    for (std::size_t i = 0; i < ring.size() && !is_reflex(); ++i)
        std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    if (!is_reflex()) return 1;
    std::size_t fewest = ring.size();
    for (std::size_t i = 2; i + 1 < ring.size(); ++i) {
        if (!is_open_diagonal(ring, 0, i)) continue;
        const auto far = ring.begin() + static_cast<std::ptrdiff_t>(i);
        Ring rest(far, ring.end());
        rest.push_back(ring[0]);
        fewest = std::min(fewest, fewest_by_search(Ring(ring.begin(), far + 1)) + fewest_by_search(rest));
    }
    return fewest;
}

// Grown a vertex at a time on a small grid, so that many vertices stand in line.
Ring random_grid_polygon(Random& random, std::size_t corners) {
    Ring ring{{0, 0}, {2, 0}, {0, 2}};
    for (int tries = 0; ring.size() < corners && tries < 500; ++tries) {
        Ring larger = ring;
        const Vec2 point = random.grid_point(-1, 3);
        larger.insert(larger.begin() + random.integer(0, static_cast<int>(ring.size())), point);
        if (std::count(ring.begin(), ring.end(), point) == 0 && is_short_and_simple(larger)) ring = larger;
    }
    if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
    return ring;
}

// `cells` has a bit for each cell of a grid five wide, and the first one set must be some rectangle's low corner.
int fewest_rectangles_by_search(std::uint32_t cells, std::map<std::uint32_t, int>& known) {
    if (cells == 0) return 0;
    if (const auto found = known.find(cells); found != known.end()) return found->second;
    int first = 0;
    while ((cells >> first & 1) == 0) ++first;
    int fewest = 25;
    for (int width = 1; first % 5 + width <= 5; ++width) {
        std::uint32_t block = 0;
        for (int start = first; start < 25; start += 5) {
            block |= ((1U << width) - 1) << start;
            if ((cells & block) == block)
                fewest = std::min(fewest, 1 + fewest_rectangles_by_search(cells & ~block, known));
        }
    }
    return known[cells] = fewest;
}

Rings random_tangle(Random& random, int reach) {
    Rings rings(static_cast<std::size_t>(random.integer(1, 3)));
    for (Ring& ring : rings) {
        for (int i = random.integer(3, 10); i > 0; --i) ring.push_back(random.grid_point(-reach, reach));
    }
    return clean_rings(rings);
}

double distance_to_outline(const Rings& outline, Vec2 point) {
    double nearest = kInfinity;
    for (const Ring& ring : outline) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 on_edge = closest_on_segment(ring[i], ring[next_index(i, ring.size())], point);
            nearest = std::min(nearest, distance(point, on_edge));
        }
    }
    return nearest;
}

bool area_holds(const Rings& area, Vec2 point) {
    return std::count_if(area.begin(), area.end(), [&](const Ring& ring) { return encloses(ring, point); }) % 2 == 1;
}

}  // namespace

TEST_CASE("the partition has as few pieces as an exhaustive search finds", "[decompose]") {
    Random random(11);
    for (int round = 0; round < 600; ++round) {
        CAPTURE(round);
        const int corners = random.integer(5, 12);
        Ring ring = round % 4 == 0 ? random_star(random, corners, 5)
                                   : random_grid_polygon(random, static_cast<std::size_t>(corners));
        if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
        REQUIRE(checked_piece_count({ring}, {.rectangles = false}) == fewest_by_search(ring));
    }
}

TEST_CASE("every method covers areas with holes and pinches, under any cap", "[decompose]") {
    Random random(12);
    for (int round = 0; round < 150; ++round) {
        CAPTURE(round);
        const Rings area = random_tangle(random, random.integer(2, 5));
        const auto cap = static_cast<unsigned>(random.integer(3, 6));
        REQUIRE(checked_piece_count(area) <= checked_piece_count(area, {PartitionMethod::triangles}));
        checked_piece_count(area, {PartitionMethod::fewest, {cap, 0.1}});
        checked_piece_count(area, {PartitionMethod::fast, {cap}});
    }
}

TEST_CASE("a convex polygon under a cap takes the fewest pieces possible", "[decompose]") {
    const Ring circle = circle_outline({}, 10);
    for (const unsigned cap : {3U, 4U, 8U, 99U}) {
        REQUIRE(checked_piece_count({circle}, {.rules = {cap}}) == (circle.size() - 3) / (cap - 2) + 1);
    }
}

TEST_CASE("windows do far better than the quick partition on a large outline", "[decompose]") {
    Random random(13);
    const Rings area = clean_rings({random_star(random, 300, 50), random_star(random, 12, 2)});
    REQUIRE(checked_piece_count(area) * 10 < checked_piece_count(area, {PartitionMethod::fast}) * 9);
}

TEST_CASE("tile grids become as few rectangles as an exhaustive search finds", "[decompose]") {
    Random random(14);
    std::map<std::uint32_t, int> known;
    for (int round = 0; round < 400; ++round) {
        std::vector<std::string> rows(5, ".....");
        std::uint32_t cells = 0;
        const double density = random.real(0.5, 0.9);
        for (std::size_t cell = 0; cell < 25; ++cell) {
            if (!random.chance(density)) continue;
            rows[cell / 5][cell % 5] = '#';
            cells |= 1U << cell;
        }
        CAPTURE(rows);
        const Rings outline = area_outline(tilemap_of(rows, 1), RoundParts::left_out);
        REQUIRE(signed_area(outline) == std::popcount(cells));
        REQUIRE(static_cast<int>(checked_piece_count(outline)) == fewest_rectangles_by_search(cells, known));
    }
}

TEST_CASE("the sweep and GEOS agree on unions", "[decompose]") {
    Random random(15);
    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        const std::vector<Rings> areas{random_tangle(random, 4), random_tangle(random, 4), random_tangle(random, 3)};
        Rings both = unite(areas);
        const Rings other = overlay_union(areas);
        REQUIRE(signed_area(both) == within(signed_area(other)));
        both.insert(both.end(), other.begin(), other.end());
        REQUIRE(even_odd_area(both) == within(0.0));
    }
}

TEST_CASE("tiles that were turned one by one unite without seams", "[decompose]") {
    Random random(16);
    for (int round = 0; round < 50; ++round) {
        const Transform turn = to_transform({random.point(-1000, 1000), random.real(0, 360)});
        std::vector<Rings> bricks;
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column <= row; ++column) {
                const double width = 1.2 / (row + 1);
                const Transform place = turn * to_transform({{column * width, row * 0.1}, 0, {width, 0.1}});
                bricks.push_back({transformed(Ring{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, place)});
            }
        }
        const Rings wall = unite(bricks);
        REQUIRE(wall.size() == 1);
        REQUIRE(wall[0].size() == 4);
    }
}

TEST_CASE("simplifying stays within its distance and keeps the topology", "[decompose]") {
    Random random(17);
    for (int round = 0; round < 150; ++round) {
        CAPTURE(round);
        std::vector<std::string> rows(10, std::string(10, '#'));
        for (int gaps = random.integer(5, 50); gaps > 0; --gaps) rows[random.integer(0, 9)][random.integer(0, 9)] = '.';
        const Rings before = area_outline(tilemap_of(rows, 1), RoundParts::left_out);
        Rings after = before;
        const double limit = random.real(0.5, 4);
        const double deviation = simplify(after, limit);
        REQUIRE(deviation <= limit);
        for (std::size_t i = 0; i < before.size(); ++i) {
            REQUIRE((signed_area(after[i]) > 0) == (signed_area(before[i]) > 0));
            for (const Vec2 point : before[i]) REQUIRE(distance_to_outline({after[i]}, point) <= deviation + 1e-12);
        }
        const Filled filled = fill_even_odd(after);
        REQUIRE(filled.crossings.empty());
        REQUIRE(filled.faces.size() == fill_even_odd(before).faces.size());
        REQUIRE(even_odd_area(after) == within(signed_area(after)));
    }
}

TEST_CASE("welding removes nothing and adds only what is near", "[decompose]") {
    Random random(18);
    for (int round = 0; round < 150; ++round) {
        CAPTURE(round);
        const Rings before = random_tangle(random, 5);
        const double width = random.real(0.01, 1);
        const Rings after = weld(before, width);
        checked_piece_count(after);
        for (int probe = 0; probe < 100; ++probe) {
            const Vec2 point = random.point(-6, 6);
            if (area_holds(before, point)) {
                REQUIRE(area_holds(after, point));
            } else if (area_holds(after, point)) {
                REQUIRE(distance_to_outline(before, point) <= width);
            }
        }
    }
}

TEST_CASE("welding leaves a small hole that is wider than the weld", "[decompose]") {
    const Rings area = clean_rings(
        {{{900, 3700}, {1000, 3700}, {1000, 3900}, {900, 3900}}, {{963, 3800}, {968, 3807}, {980, 3799}, {968, 3793}}});
    REQUIRE(signed_area(weld(area, 1)) == signed_area(area));
}
