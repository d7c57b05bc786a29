#include <array>

#include "helpers/catch.hpp"
#include "helpers/shapes.hpp"
#include "helpers/shapes_3d.hpp"
#include "world/contacts.hpp"
#include "world/query/queries.hpp"

using namespace collide;
using namespace collide::testing;

TEST_CASE("3D convex pairs have the distance or depth that trying every axis gives", "[narrowphase]") {
    constexpr double kMargin = 1.5;
    Random random(301);
    std::array<int, 2> seen{};
    for (int round = 0; round < rounds_of(400); ++round) {
        CAPTURE(round);
        const ConvexSample a = random_convex_3d(random, 1.5);
        const ConvexSample b = random_convex_3d(random, 1.5);
        const double gap = signed_gap(a, b);
        const auto contact = contact_between(World<3>(scene_of_3d({a.part, b.part})), 0, 1, kMargin);
        REQUIRE(contact.has_value() == (gap <= kMargin));
        if (!contact) continue;
        ++seen[gap < 0 ? 0 : 1];
        REQUIRE(contact->kind == (gap < 0 ? ContactKind::overlap : ContactKind::near));
        REQUIRE(contact->exact);
        REQUIRE(contact->amount == within(std::abs(gap)));
        REQUIRE(length(contact->normal) == within(1));
        REQUIRE(gap_along(a, b, contact->normal) == within(gap));
        REQUIRE(signed_gap(a, {{}, {contact->points[0]}}) <= 1e-7);
        REQUIRE(signed_gap(b, {{}, {contact->points[contact->point_count - 1]}}) <= 1e-7);
    }
    REQUIRE(std::min(seen[0], seen[1]) > 50);
}

TEST_CASE("A 3D sweep stops where brute force says that the gap first closes", "[narrowphase]") {
    Random random(302);
    int hits = 0;
    int misses = 0;
    for (int round = 0; round < rounds_of(150); ++round) {
        CAPTURE(round);
        const ConvexSample fixed = random_convex_3d(random, 0.5);
        const ConvexSample moving = random_convex_3d(random, 5);
        const Vec3 by = (random_point_3d(random, -2, 2) - moving.points[0]) * random.real(0.5, 2);
        const auto gap_at = [&](double time) { return signed_gap(fixed, moving, by * time); };
        const World<3> world(scene_of_3d({fixed.part}));
        const QueryIndex<3> index(world, {});
        Querier<3> querier(index);
        querier.set_shape(moving.part);
        const std::optional<CastHit<3>> hit = querier.cast({}, by);
        REQUIRE((hit && hit->inside) == (gap_at(0) < 0));
        if (!hit) {
            ++misses;
            for (int step = 1; step <= 10; ++step) REQUIRE(gap_at(step / 10.0) > -1e-6);
        } else if (!hit->inside) {
            ++hits;
            // The normal's plane parts them up to then, so nothing was met earlier.
            REQUIRE(gap_at(hit->time) == within(0, 1e-6));
            REQUIRE(gap_along(fixed, moving, hit->normal, by * hit->time) == within(0, 1e-6));
            REQUIRE(dot(hit->normal, by) < 0);
        }
    }
    REQUIRE(std::min(hits, misses) > 20);
}
