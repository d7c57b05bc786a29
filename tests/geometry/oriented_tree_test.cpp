#include "geometry/oriented_tree.hpp"

#include <set>

#include "helpers/catch.hpp"
#include "helpers/random.hpp"

using namespace collide;

TEST_CASE("a cast through an oriented tree visits what is on its way, and little past its limit", "[geometry]") {
    testing::Random random(31);
    std::vector<OrientedBox> boxes;
    std::vector<Bounds2> bounds;
    for (int i = 0; i < 300; ++i) {
        const Vec2 centre = random.point(0, 1000);
        const Vec2 half = direction_at(i % 10 == 0 ? random.real(0, 180) : 45) * random.real(1, 400);
        boxes.push_back(oriented_box_of(Ring{centre - half, centre + half}, 1));
        bounds.push_back(grown(bounds_between(centre - half, centre + half), 2));
    }
    const OrientedTree tree(boxes, [&](std::size_t i) { return bounds[i]; });
    std::size_t met = 0;
    std::size_t visits = 0;
    for (int round = 0; round < 100; ++round) {
        const Vec2 from = random.point(0, 1000);
        const Vec2 by = round % 10 == 0 ? Vec2{} : random.point(-1000, 1000);
        const Vec2 half = random.point(0, 4);
        const double limit = 0.1;
        std::set<std::uint32_t> seen;
        tree.for_each({{from - half, from + half}, by, limit, [&](std::uint32_t i) { seen.insert(i); }});
        visits += seen.size();
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            bool meets = false;
            for (int step = 0; step <= 100; ++step)
                meets = meets || least_gap(boxes[i], {from + by * (limit * step / 100), {1, 0}, half}) < 0;
            if (!meets) continue;
            REQUIRE(seen.contains(i));
            ++met;
        }
    }
    CHECK(met > 300);
    CHECK(visits < met * 5 / 4);
}
