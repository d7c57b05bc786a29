#include "world/query/queries.hpp"

#include <algorithm>
#include <deque>

#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "world/contacts.hpp"
#include "world/query/visibility.hpp"
#include "writers/scene_json.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

// One world behind every kind of index, with each shape's figure for GEOS.
class IndexedLevel {
public:
    explicit IndexedLevel(const std::vector<Part>& shapes)
        : parts(shapes), text(scene_json(scene_of(shapes))), world_(scene_of(shapes)) {
        for (std::size_t kind = 1; kind < std::size(kIndexNames); ++kind)
            indexes_.emplace_back(world_, IndexOptions{static_cast<IndexKind>(kind)});
        for (const Part& part : parts) figures.push_back(figure_of(part));
    }

    // Requires the same answer from every index.
    template <class Ask, class Same>
    auto ask(const Part& probe, const Ask& question, const Same& same) const {
        const auto answer_of = [&](const QueryIndex<2>& index) {
            Querier<2> querier(index);
            querier.set_shape(probe);
            return question(querier, index);
        };
        auto first = answer_of(indexes_[0]);
        for (std::size_t i = 1; i < indexes_.size(); ++i) REQUIRE(same(first, answer_of(indexes_[i])));
        return first;
    }

    std::optional<CastHit<2>> cast(const Part& probe, Vec2 by) const {
        return ask(
            probe, [&](Querier<2>& querier, const auto&) { return querier.cast({}, by); },
            [](const auto& a, const auto& b) {
                return a && b ? a->shape == b->shape && a->time == b->time && a->normal == b->normal &&
                                    a->point == b->point
                              : !a && !b;
            });
    }

    std::optional<CastHit<2>> ray(Vec2 from, Vec2 to) const { return cast({Point{}, {from}}, to - from); }

    Seen look(const Sight& sight) const {
        return ask(
            {}, [&](Querier<2>&, const QueryIndex<2>& index) { return find_visible(index, {}, sight); },
            [](const Seen& a, const Seen& b) { return a.shapes == b.shapes && a.area == b.area; });
    }

    bool overlaps_any(const Part& probe, double slack) const {
        const Figure figure = figure_of(probe);
        return std::any_of(figures.begin(), figures.end(),
                           [&](const Figure& shape) { return overlap_beyond(shape, figure, slack); });
    }

    double gap_to_any(const Part& probe) const {
        const Figure figure = figure_of(probe);
        double gap = kInfinity;
        for (const Figure& shape : figures) gap = std::min(gap, gap_between(shape, figure));
        return gap;
    }

    std::vector<Part> parts;
    std::string text;
    std::vector<Figure> figures;

private:
    World<2> world_;
    std::deque<QueryIndex<2>> indexes_;
};

std::vector<Part> random_level(Random& random, bool on_grid, int count = 14) {
    std::vector<Part> parts(static_cast<std::size_t>(count));
    for (Part& part : parts) part = on_grid ? random_grid_part(random, 14) : random_part(random, 18);
    return parts;
}

Part path_of(Vec2 from, Vec2 to) {
    return from == to ? Part{Point{}, {from}} : Part{Segment{from, to}, {}};
}

bool is_thin(const Part& part) {
    return std::holds_alternative<Point>(part.geometry) || std::holds_alternative<Segment>(part.geometry);
}

Part block(Vec2 corner, Vec2 size) {
    return {Rect{size}, {corner}};
}

}  // namespace

TEST_CASE("overlap, fits and nearest agree with GEOS on every index", "[world]") {
    Random random(11);
    for (int round = 0; round < rounds_of(30); ++round) {
        const IndexedLevel level(random_level(random, false));
        for (int question = 0; question < 8; ++question) {
            const Part probe = random_part(random, 22);
            INFO(level.text << scene_json(scene_of({probe})));
            std::vector<std::uint32_t> expected;
            for (std::uint32_t i = 0; i < level.figures.size(); ++i) {
                if (gap_between(level.figures[i], figure_of(probe)) <= 0) expected.push_back(i);
            }
            for (const ContactKind kind : {ContactKind::touch, ContactKind::overlap}) {
                REQUIRE(level.ask(
                            probe, [&](Querier<2>& querier, const auto&) { return querier.meeting({}, kind); },
                            std::equal_to<>()) == expected);
            }
            const Nearest<2> nearest = level.ask(
                probe, [](Querier<2>& querier, const auto&) { return querier.nearest({}).value(); },
                [](const auto& a, const auto& b) { return a.shape == b.shape && a.points == b.points; });
            REQUIRE(nearest.distance == within(std::max(level.gap_to_any(probe), 0.0)));
            REQUIRE(distance(nearest.points[0], nearest.points[1]) == within(nearest.distance));
            REQUIRE(gap_to_point(figure_of(probe), nearest.points[0]) <= 1e-9);
            REQUIRE(gap_to_point(level.figures[nearest.shape], nearest.points[1]) <= 1e-9);
            if (!expected.empty()) REQUIRE(nearest.shape == expected[0]);
        }
    }
}

TEST_CASE("a ray is clear up to its hit and blocked just after", "[world]") {
    Random random(12);
    for (int round = 0; round < rounds_of(40); ++round) {
        const bool on_grid = round % 2 == 1;
        const IndexedLevel level(random_level(random, on_grid));
        for (int question = 0; question < 20; ++question) {
            const Vec2 from = on_grid ? random.grid_point(-16, 16) : random.point(-20, 20);
            const Vec2 to = on_grid ? from + random.grid_point(-2, 2) * 12.0 : random.point(-20, 20);
            INFO(level.text << scene_json(scene_of({path_of(from, to)})));
            const std::optional<CastHit<2>> hit = level.ray(from, to);
            REQUIRE((hit && hit->inside) == level.overlaps_any({Point{}, {from}}, 1e-6));
            if (hit && hit->inside) continue;
            const Vec2 end = lerp(from, to, hit ? hit->time : 1);
            REQUIRE_FALSE(level.overlaps_any(path_of(from, end), 1e-7));
            if (!hit) continue;
            REQUIRE(gap_to_point(level.figures[hit->shape], end) == within(0));
            REQUIRE(dot(hit->normal, to - from) < 0);
            // On a grid it may instead have been stopped by a seam between two shapes, which GEOS calls touching.
            if (!on_grid)
                REQUIRE(overlap_beyond(level.figures[hit->shape],
                                       figure_of(path_of(from, lerp(from, to, hit->time + 1e-4))), 1e-9));
            if (!on_grid) REQUIRE(gap_to_point(level.figures[hit->shape], end + hit->normal * 1e-5) == within(1e-5));
        }
    }
}

TEST_CASE("a sweep stops at the last moment before an overlap", "[world]") {
    Random random(13);
    for (int round = 0; round < rounds_of(40); ++round) {
        const bool on_grid = round % 2 == 1;
        const IndexedLevel level(random_level(random, on_grid, 6));
        for (int question = 0; question < 6; ++question) {
            const Part probe = on_grid ? random_grid_part(random, 16) : random_part(random, 22);
            const Vec2 by = on_grid ? random.grid_point(-1, 1) * 24.0 : random.point(-30, 30);
            INFO(level.text << scene_json(scene_of({probe})) << by.x << ' ' << by.y);
            const std::optional<CastHit<2>> hit = level.cast(probe, by);
            if (hit && hit->inside) {
                REQUIRE(gap_between(level.figures[hit->shape], figure_of(probe)) <= 0);
                continue;
            }
            const double time = hit ? hit->time : 1;
            for (int step = 0; step <= 12; ++step)
                REQUIRE_FALSE(level.overlaps_any(shifted(probe, by * (time * step / 12)), 1e-7));
            if (!hit) continue;
            REQUIRE(gap_to_point(level.figures[hit->shape], hit->point) <= 1e-9);
            REQUIRE(gap_to_point(figure_of(shifted(probe, by * time)), hit->point) <= 1e-9);
            REQUIRE(dot(hit->normal, by) < 0);
            // A thin shape that is hit may be passing between two corners of the probe, which GEOS calls touching.
            const Part& target = level.parts[hit->shape];
            if (on_grid && !is_thin(probe) && !is_thin(target))
                REQUIRE(level.overlaps_any(shifted(probe, by * (time + 1e-3)), 1e-8));
        }
    }
}

TEST_CASE("casts slide along seams and never slip through them", "[world]") {
    const std::vector<Part> tiles{block({0, 0}, {16, 16}), block({16, 0}, {16, 16}), block({32, 0}, {16, 16})};
    const Part slab{Compound{tiles}, {}};
    for (const IndexedLevel& floor : {IndexedLevel(tiles), IndexedLevel({slab})}) {
        CHECK_FALSE(floor.cast(block({-4, -8}, {8, 8}), {60, 0}));
        CHECK_FALSE(floor.cast({Circle{3}, {{0, -3}}}, {60, 0}));
        CHECK_FALSE(floor.ray({-5, 0}, {60, 0}));
        CHECK_FALSE(floor.ray({-5, 5}, {5, -5}));
        for (const Vec2 from : {Vec2{16, -10}, Vec2{6, -10}, Vec2{15, -10}, Vec2{40, -10}}) {
            const CastHit<2> hit = floor.ray(from, lerp(from, Vec2{16, 0}, 2)).value();
            CHECK(hit.time == within(0.5));
            CHECK(hit.normal == Vec2{0, -1});
        }
        CHECK(floor.cast(block({3, -9}, {8, 8}), {10, 2}).value().normal == Vec2{0, -1});
        CHECK(floor.cast({Segment{{16, -9}, {16, -5}}, {}}, {0, 10}).value().time == within(0.5));
    }
    CHECK(IndexedLevel({{Point{}, {{16, 20}}}}).cast(slab, {0, 8}).value().time == within(0.5));
    CHECK(IndexedLevel({tilemap_of({"#.", ".#"}, 1)}).ray({2, 0}, {0, 2}).value().time == within(0.5));
    CHECK(IndexedLevel({{Polyline{{{-3, 1}, {0, 0}, {3, 1}}}, {}}}).ray({0, -1}, {0, 3}).value().time == within(0.25));
    CHECK_FALSE(IndexedLevel({{Polyline{{{-3, 1}, {0, 0}, {3, 1}}}, {}}}).ray({-5, 0}, {5, 0}));
    const IndexedLevel steps({{Polyline{{{0, 0}, {4, 0}, {4, 4}, {8, 4}, {8, 8}, {0, 8}}, true}, {}}});
    CHECK(steps.ray({12, 4}, {2, 4}).value().time == within(0.8));
    CHECK(steps.ray({12, 4}, {2, 4}).value().normal == Vec2{1, 0});
    CHECK_FALSE(steps.ray({12, 8}, {-2, 8}));
    CHECK_FALSE(IndexedLevel({block({0, 0}, {9, 1}), block({0, 3}, {9, 1})}).cast(block({-3, 1}, {2, 2}), {20, 0}));
}

TEST_CASE("a thin wall stops a fast bullet", "[world]") {
    Scene scene = scene_of({block({5000, -50}, {0.01, 100}), {Circle{0.5}, {}}});
    scene.shapes[1].set_attributes({.motion = {10'000, 0, 0}});
    const World<2> world(scene);
    CHECK(find_contacts(world).list.empty());
    const Contacts<2> contacts = find_contacts(world, {.swept = true});
    REQUIRE(contacts.list.size() == 1);
    CHECK(contacts.list[0].tunnels);
    CHECK(contacts.list[0].time == within(0.49995, 1e-12));
    CHECK(contacts.list[0].normal == Vec2{-1, 0});
    CHECK(distance(contacts.list[0].points[0], Vec2{5000, 0}) == within(0));
}

TEST_CASE("the visibility polygon holds just the points with a clear line to the viewer", "[world]") {
    Random random(14);
    for (int round = 0; round < rounds_of(60); ++round) {
        const bool on_grid = round % 2 == 1;
        const IndexedLevel level(random_level(random, on_grid));
        Sight sight{
            on_grid ? random.grid_point(-9, 9) + Vec2{0.5, 0.5} : random.point(-10, 10), {}, random.real(8, 30)};
        if (round % 3 == 0) sight.view = Part{Box{{16, 24}}, {random.point(-8, 8), random.real(0, 90)}};
        INFO(level.text << sight.from.x << ' ' << sight.from.y << ' ' << *sight.radius << ' ' << round);
        if (level.gap_to_any({Point{}, {sight.from}}) <= 0) continue;
        const Seen seen = level.look(sight);
        const auto in_view = [&](Vec2 point) {
            return distance(point, sight.from) < *sight.radius &&
                   (!sight.view || gap_to_point(figure_of(*sight.view), point) == 0);
        };
        for (int sample = 0; sample < 40; ++sample) {
            const Vec2 point = sight.from + random.point(-1, 1) * *sight.radius;
            const double gap = level.gap_to_any(path_of(sight.from, point));
            const bool borderline =
                (gap < 0 && gap > -2e-3) || std::abs(distance(point, sight.from) - *sight.radius) < 0.02;
            const auto around = std::count_if(seen.area.begin(), seen.area.end(),
                                              [&](const Ring& ring) { return encloses(ring, point); });
            if (!borderline) REQUIRE((around % 2 == 1) == (gap > 0 && in_view(point)));

            const std::optional<CastHit<2>> hit = level.ray(sight.from, point);
            if (hit && in_view(hit->point))
                REQUIRE(std::binary_search(seen.shapes.begin(), seen.shapes.end(), hit->shape));
        }
        for (const std::uint32_t shape : seen.shapes) {
            double gap = kInfinity;
            for (const Ring& ring : seen.area)
                gap = std::min(gap, gap_between(level.figures[shape], figure_of({Polygon{ring, {}}, {}})));
            REQUIRE(gap <= 0.02);
        }
    }
}

TEST_CASE("light stops at seams, and a viewer on a wall sees away from it", "[world]") {
    const IndexedLevel level({block({4, -4}, {2, 4}),
                              block({4, 0}, {2, 4}),
                              block({6, -4}, {2, 8}),
                              {Point{}, {{9, 0}}},
                              {Point{}, {{4, 1}}},
                              block({-10, -10}, {1, 20})});
    const Seen seen = level.look({{0, 0}});
    CHECK(seen.shapes == std::vector<std::uint32_t>{0, 1, 4, 5});
    CHECK(signed_area(seen.area) == within(18 * 20 - (8 + 18) * 5 / 2.0, 1e-6));
    CHECK(signed_area(level.look({{4, 0}, {}, 2}).area) == Approx(2 * 3.14159).epsilon(1e-3));
    CHECK(level.look({{7, 0}}).area.empty());
    CHECK(IndexedLevel({{Circle{2}, {}}, block({9, 0}, {1, 1})}).look({{0, 0}}).shapes ==
          std::vector<std::uint32_t>{0});
    CHECK(level.look({{7, 0}}).shapes == std::vector<std::uint32_t>{2});
}
