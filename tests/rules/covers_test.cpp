#include "rules/covers.hpp"

#include "helpers/catch.hpp"
#include "helpers/shapes.hpp"

namespace collide::testing {
namespace {

TEST_CASE("rings that are indexed for cropping lose nothing in view", "[rules]") {
    Random random(31);
    for (int round = 0; round < rounds_of(20); ++round) {
        const Ring ring = random_star(random, random.integer(3, 600), 50);
        const CroppableRings indexed(Rings{ring});
        for (int sample = 0; sample < 20; ++sample) {
            const Vec2 corner = random.point(-60, 50);
            const Bounds2 view{corner, corner + random.point(1, 30)};
            const Rings cropped = indexed.cropped(view);
            REQUIRE(signed_area(cropped) == within(signed_area(cropped_ring(ring, view))));
            const Vec2 point = view.min + scaled(view.size(), random.point(0, 1));
            REQUIRE((!cropped.empty() && encloses(cropped[0], point)) == encloses(ring, point));
        }
    }
}

TEST_CASE("a huge shape cropped near a small one measures it as the whole does", "[rules]") {
    Random random(32);
    int covered = 0;
    int uncovered = 0;
    for (int round = 0; round < rounds_of(60); ++round) {
        const Vec2 at = random.point(-45, 45);
        const Part inner = shifted(random_part(random, 0), at);
        const Scene scene = scene_of({{Polygon{random_star(random, 90, 80), {}}, {}},
                                      shifted(random_part(random, 3), at),
                                      {Box{{14, 14}}, {at + random.point(-5, 5)}}});
        Covers covers(scene);
        const WorldShape shape = world_shape_of(inner);
        const std::vector<const WorldShape*> whole{&covers.world_shape(0), &covers.world_shape(1),
                                                   &covers.world_shape(2)};
        for (const ShapeIndices& outer : {ShapeIndices{0}, ShapeIndices{0, 1}, ShapeIndices{0, 1, 2}}) {
            const std::optional<Overhang> expected = overhang_beyond(shape, {whole.data(), outer.size()}, 1e-6);
            const std::optional<Overhang> found = covers.overhang(shape, outer, 1e-6);
            REQUIRE(found.has_value() == expected.has_value());
            REQUIRE(covers.covers(outer, shape, 1e-6) == !expected.has_value());
            if (expected && found) REQUIRE(found->distance == within(expected->distance, 1e-5));
            ++(expected ? uncovered : covered);
        }
    }
    CHECK(covered > 10);
    CHECK(uncovered > 10);
}

}  // namespace
}  // namespace collide::testing
