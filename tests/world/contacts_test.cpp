#include "world/contacts.hpp"

#include "decompose/2d/cut.hpp"
#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "narrowphase/2d/depth/depth.hpp"
#include "writers/reports/report.hpp"
#include "writers/scene_json.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

std::optional<Contact<2>> contact_of(const Part& a, const Part& b, double margin = 0, double tolerance = 1e-6) {
    Scene scene = scene_of({a, b});
    scene.settings.tolerance = tolerance;
    const Contacts<2> contacts = find_contacts(World<2>(scene), {.margin = margin});
    return contacts.list.empty() ? std::nullopt : std::optional(contacts.list[0]);
}

// The same shape as a compound of its pieces, with every polygon fanned out from a point inside and every segment
// halved.
Part recut(const Part& part) {
    const Cut cut = cut_part(part);
    Compound compound;
    for (std::size_t i = 0; i < cut.pieces.size(); ++i) {
        const Piece piece = cut.pieces[i];
        const RingView v = piece.vertices;
        if (piece.size() <= 2) {
            const Vec2 middle = lerp(v[0], v.back(), 0.5);
            compound.parts.push_back({Capsule{v[0], middle, piece.radius}, {}});
            compound.parts.push_back({Capsule{middle, v.back(), piece.radius}, {}});
            continue;
        }
        const Vec2 inside = (v[0] + v[1] * 2.0 + v[2]) / 4;
        for (std::size_t k = 0; k < v.size(); ++k)
            compound.parts.push_back({Polygon{{inside, v[k], v[next_index(k, v.size())]}, {}}, {}});
    }
    return {compound, {}};
}

// `strict` is off where a segment may cross a pinch between two corners, which GEOS calls touching.
void require_agreement_with_geos(const Part& a, const Part& b, Random& random, bool strict) {
    constexpr double kMargin = 1.5;
    const Figure first = figure_of(a);
    const Figure second = figure_of(b);
    const double gap = gap_between(first, second);
    const std::optional<Contact<2>> contact = contact_of(a, b, kMargin);
    REQUIRE(contact.has_value() == (gap <= kMargin + 1e-12));
    if (!contact) return;
    REQUIRE(length(contact->normal) == within(1));
    REQUIRE(gap_to_point(first, contact->points[0]) <= 1e-9);
    REQUIRE(gap_to_point(second, contact->points[contact->point_count - 1]) <= 1e-9);
    REQUIRE((contact->kind == ContactKind::near) == (gap > 1e-6));
    if (contact->kind == ContactKind::near) {
        REQUIRE(contact->amount == within(gap));
        REQUIRE(distance(contact->points[0] + contact->normal * gap, contact->points[1]) == within(0));
        return;
    }
    const bool overlap = overlap_beyond(first, second, 1e-6);
    if (strict || overlap) REQUIRE((contact->kind == ContactKind::overlap) == overlap);
    if (!overlap) return;

    REQUIRE(contact->exact);
    const Figure parted = figure_of(shifted(b, contact->normal * contact->amount));
    REQUIRE(gap_between(first, parted) <= 1e-9);
    REQUIRE_FALSE(overlap_beyond(first, parted, 1e-7));
    for (int sample = 0; sample < 24; ++sample) {
        const double share = sample % 3 == 0 ? random.real(0, 0.999) : 0.999;
        const Vec2 direction = sample < 2 ? contact->normal : direction_at(random.real(0, 360));
        REQUIRE(gap_between(first, figure_of(shifted(b, direction * (contact->amount * share)))) <= 0);
    }
}

void require_same_depth(const std::optional<Contact<2>>& expected, const std::optional<Contact<2>>& found,
                        double margin = 1e-8) {
    REQUIRE(expected.has_value() == found.has_value());
    if (!expected) return;
    REQUIRE(found->kind == expected->kind);
    REQUIRE(found->amount == within(expected->amount, margin));
    REQUIRE(found->exact);
}

void require_invariance(const Part& a, const Part& b, Random& random) {
    const std::optional<Contact<2>> contact = contact_of(a, b, 1);
    require_same_depth(contact, contact_of(b, a, 1));
    const Vec2 far = random.grid_point(-1000, 1000) * 100.0;
    require_same_depth(contact, contact_of(shifted(a, far), shifted(b, far), 1), 1e-7);
    const Placement turn{random.point(-50, 50), random.real(0, 360), {random.chance(0.5) ? 1.0 : -1.0, 1}};
    // A curve that leaves by a pinch may stop short of it by up to the tolerance, and where depends on the blockers
    // met.
    const double margin =
        std::holds_alternative<Segment>(a.geometry) || std::holds_alternative<Segment>(b.geometry) ? 1e-6 : 1e-8;
    require_same_depth(contact, contact_of(wrapped(a, turn), wrapped(b, turn), 1), margin);
    require_same_depth(contact, contact_of(wrapped(recut(a), turn), wrapped(recut(b), turn), 1), margin);
    const std::optional<Contact<2>> after_recutting = contact_of(recut(a), recut(b), 1);
    require_same_depth(contact, after_recutting, margin);
    if (contact && contact->kind == ContactKind::overlap)
        REQUIRE(distance(contact->normal, after_recutting->normal) <= 1e-6);
}

}  // namespace

TEST_CASE("free pairs agree with GEOS, and no shorter move parts them", "[world]") {
    Random random(1);
    for (int round = 0; round < rounds_of(1200); ++round) {
        const Part a = random_part(random, 3);
        const Part b = random_part(random, 3);
        INFO(scene_json(scene_of({a, b})));
        require_agreement_with_geos(a, b, random, true);
    }
}

TEST_CASE("pairs that coincide on a grid agree with GEOS", "[world]") {
    Random random(2);
    for (int round = 0; round < rounds_of(1200); ++round) {
        const Part a = random_grid_part(random, 2);
        const Part b = random_grid_part(random, 2);
        INFO(scene_json(scene_of({a, b})));
        const bool has_segment =
            std::holds_alternative<Segment>(a.geometry) || std::holds_alternative<Segment>(b.geometry);
        require_agreement_with_geos(a, b, random, !has_segment);
    }
}

TEST_CASE("spiky outlines agree with GEOS, however many blockers they take", "[world]") {
    Random random(7);
    for (int round = 0; round < rounds_of(150); ++round) {
        const Part a{Polygon{random_star(random, random.integer(9, 80), 5), {}}, {}};
        const Part b{Polygon{random_star(random, random.integer(9, 40), 4), {}}, {random.point(-6, 6)}};
        INFO(scene_json(scene_of({a, b})));
        require_agreement_with_geos(a, b, random, true);
    }
}

TEST_CASE("contacts survive swapping, moving, turning and re-cutting", "[world]") {
    Random random(3);
    for (int round = 0; round < rounds_of(2000); ++round) {
        const Part a = round % 2 == 0 ? random_part(random, 3) : random_grid_part(random, 2);
        const Part b = round % 2 == 0 ? random_part(random, 3) : random_grid_part(random, 2);
        INFO(scene_json(scene_of({a, b})));
        require_invariance(a, b, random);
    }
}

TEST_CASE("seams are not ways out for points and curves", "[world]") {
    const Part slab = {Compound{{{Rect{{10, 10}}, {}}, {Rect{{10, 10}}, {{10, 0}}}, {Circle{1}, {{10, 5}}}}}, {}};
    CHECK(contact_of(slab, {Point{}, {{10, 4}}})->amount == within(4));
    CHECK(contact_of(slab, {Segment{{10, -5}, {10, 3}}, {}})->amount == within(3));
    CHECK(contact_of(slab, {Segment{{10, -5}, {10, 0}}, {}})->kind == ContactKind::touch);
    CHECK(contact_of(slab, {Circle{0.3}, {{10, 2}}}, 0, 0.5)->amount == within(2.3));

    const Part floor = {Polyline{{{-4, 0}, {0, 0}, {4, 0}}}, {}};
    CHECK(contact_of(floor, {Segment{{0, -1}, {0, 3}}, {}})->amount == within(1));
    CHECK(contact_of(floor, {Polyline{{{-1, -2}, {0, 0}, {-1, 3}}}, {}})->amount == within(2));
    CHECK(contact_of(floor, {Polyline{{{-1, 2}, {0, 0}, {1, 3}}}, {}})->kind == ContactKind::touch);
    CHECK(contact_of(floor, floor)->kind == ContactKind::touch);
    CHECK(contact_of(floor, {Point{}, {}})->kind == ContactKind::touch);
}

TEST_CASE("a segment that runs along a step and out the other side crosses it", "[world]") {
    const Part loop{Polyline{{{0, 0}, {4, 0}, {4, 4}, {8, 4}, {8, 8}, {0, 8}}, true}, {}};
    CHECK(contact_of(loop, {Segment{{12, 4}, {2, 4}}, {}})->amount == within(2));
    CHECK(contact_of(loop, {Segment{{12, 4}, {4, 4}}, {}})->kind == ContactKind::touch);
    CHECK(contact_of(loop, {Segment{{12, 8}, {-2, 8}}, {}})->kind == ContactKind::touch);
}

TEST_CASE("two terrain lines cross just if each is somewhere above the other", "[world]") {
    Random random(8);
    for (int round = 0; round < rounds_of(600); ++round) {
        std::array<Polyline, 2> lines;
        Interval above = kEmptyInterval;
        for (int x = 0, height = 0; x < 7; ++x) {
            height += random.chance(0.4) ? random.integer(-1, 1) : 0;
            const double lift = random.chance(0.3) ? random.integer(-1, 1) : 0;
            lines[0].points.push_back({1.0 * x, 1.0 * height});
            lines[1].points.push_back({1.0 * x, height + lift});
            above = {std::min(above.low, lift), std::max(above.high, lift)};
        }
        if (above.low > 0 || above.high < 0) continue;
        const Placement turn{random.point(-9, 9), random.chance(0.5) ? 0 : random.real(0, 360)};
        const Part a{lines[0], turn};
        const Part b{lines[1], turn};
        INFO(scene_json(scene_of({a, b})));
        const std::optional<Contact<2>> contact = contact_of(a, b);
        REQUIRE(contact.value().kind == (above.low < 0 && above.high > 0 ? ContactKind::overlap : ContactKind::touch));
        REQUIRE((contact->amount > 0.01) == (contact->kind == ContactKind::overlap));
        require_same_depth(contact, contact_of(recut(b), recut(a)), 1e-5);
        const Part parted = shifted(b, contact->normal * contact->amount);
        REQUIRE(contact_of(a, parted).value().kind == ContactKind::touch);
    }
}

TEST_CASE("a crossing is not lost as two joints pass each other", "[world]") {
    Random random(9);
    for (int round = 0; round < rounds_of(1500); ++round) {
        std::array<Vec2, 4> arms;
        double angle = random.real(0, 360);
        for (Vec2& arm : arms) arm = direction_at(angle += random.real(3, 118)) * random.real(1, 3);
        const Part a{Polyline{{arms[0], {}, arms[2]}}, {}};
        const Part b{Polyline{{arms[1], {}, arms[3]}}, {random.point(-1, 1) * std::pow(10, random.real(-7, -4))}};
        INFO(scene_json(scene_of({a, b})));
        REQUIRE(contact_of(a, b).value().amount > 0.01);
    }
}

TEST_CASE("a coarse tolerance hides no crossing, and shows no cut", "[world]") {
    const Part flat{Polyline{{{0, 0}, {1, 0}, {2, 0}, {3, 0}}}, {}};
    const Part step{Polyline{{{0, 1}, {1, 0}, {2, 0}, {3, -1}}}, {}};
    const Part valley{Polyline{{{0, 1}, {1, 0}, {2, 0}, {3, 1}}}, {}};
    for (const double tolerance : {0.0, 0.07, 0.2}) {
        CHECK(contact_of(flat, step, 0, tolerance).value().kind == ContactKind::overlap);
        CHECK(contact_of(flat, valley, 0, tolerance).value().kind == ContactKind::touch);
    }
    const Part notched{Polygon{{{0, 0}, {20, 0}, {20, 10}, {10, 5}, {0, 10}}, {}}, {}};
    CHECK(contact_of(notched, {Point{}, {{10, 4.75}}}, 0, 0.1).value().amount == within(0.25));
}

TEST_CASE("the tolerance does not leak into the depth at a notch between circles", "[world]") {
    const Part pair{Compound{{{Circle{5}, {{-3, 0}}}, {Circle{5}, {{3, 0}}}}}, {}};
    for (const double tolerance : {0.0, 1e-6, 0.01, 0.5}) {
        const Contact<2> contact = contact_of(pair, {Point{}, {}}, 0, tolerance).value();
        CHECK(contact.exact);
        CHECK(distance(contact.normal * contact.amount, Vec2{0, 4}) == within(0));
    }
}

TEST_CASE("circles on a grid, often concentric, part by the least move", "[world]") {
    Random random(6);
    const auto circles = [&] {
        Compound compound;
        for (int i = random.integer(1, 3); i > 0; --i)
            compound.parts.push_back({Circle{1.0 * random.integer(1, 3)}, {random.grid_point(-2, 2)}});
        return Part{compound, {}};
    };
    for (int round = 0; round < rounds_of(400); ++round) {
        const Part a = circles();
        const Part b = circles();
        INFO(scene_json(scene_of({a, b})));
        require_agreement_with_geos(a, b, random, true);
        require_invariance(a, b, random);
    }
}

TEST_CASE("a touch takes its normal from the true surface", "[world]") {
    const Part box = {Rect{{4, 4}}, {{10, -4}}};
    CHECK(contact_of({Compound{{{Rect{{10, 10}}, {}}, {Rect{{10, 12}}, {{10, 0}}}}}, {}}, box)->normal == Vec2{0, -1});
    CHECK(contact_of({Polyline{{{0, 0}, {10, 0}, {20, 0}}}, {}}, box)->normal == Vec2{0, -1});
}

TEST_CASE("a gap too tight by at most the tolerance is a way out", "[world]") {
    const Part cup = {Polygon{{{0, 0}, {30, 0}, {30, 30}, {20, 30}, {20, 10}, {10, 10}, {10, 30}, {0, 30}}, {}}, {}};
    CHECK(contact_of(cup, {Rect{{10.4, 10}}, {{12, 15}}}, 0, 0.5)->amount == within(2));
    CHECK(contact_of(cup, {Rect{{10.6, 10}}, {{12, 15}}}, 0, 0.5)->amount == within(15));
    // In a corner it still goes to both true surfaces.
    CHECK(contact_of(cup, {Rect{{4, 4}}, {{7, 9.7}}}, 0, 0.5)->amount == within(std::hypot(3, 0.3)));
}

TEST_CASE("past the step limit the translation still parts the shapes", "[world]") {
    Random random(4);
    const Part a{Polygon{random_star(random, 200, 10), {}}, {}};
    const Part b{Polygon{random_star(random, 200, 10), {}}, {}};
    const World<2> world(scene_of({a, b}));
    const Separation way =
        DepthSearch().shortest({*world.bodies[0].composite, *world.bodies[1].composite, {}}, {{1e-6}, 1e-13}, 100);
    CHECK_FALSE(way.exact);
    CHECK_FALSE(overlap_beyond(figure_of(a), figure_of(shifted(b, way.translation)), 1e-9));
}

TEST_CASE("every index and thread count gives the same bytes", "[world]") {
    Random random(5);
    std::vector<Part> parts(1500);
    for (Part& part : parts) part = random.chance(0.7) ? random_part(random, 150) : random_grid_part(random, 150);
    const Scene scene = scene_of(parts);
    const auto report = [&](IndexKind kind, unsigned threads) {
        std::string text;
        with_threads(threads, [&] {
            const World<2> world(scene);
            write_report(world, find_contacts(world, {{kind}, 0.5}), {},
                         [&](std::string_view piece) { text += piece; });
        });
        return text;
    };
    const std::string expected = report(IndexKind::pairwise, 1);
    REQUIRE(expected.size() > 100'000);

    for (unsigned kind = 0; kind < std::size(kIndexNames); ++kind)
        REQUIRE((report(static_cast<IndexKind>(kind), kind + 1) == expected));
}
