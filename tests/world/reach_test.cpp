#include <algorithm>
#include <set>

#include "helpers/catch.hpp"
#include "helpers/oracle.hpp"
#include "helpers/shapes.hpp"
#include "world/reach/question.hpp"
#include "writers/scene_json.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

// Blockers, and after them targets.
class WalkedLevel {
public:
    WalkedLevel(const std::vector<Part>& blockers, const std::vector<Part>& targets)
        : text(scene_json(scene_of(joined(blockers, targets)))),
          world(scene_of(joined(blockers, targets))),
          first_target_(blockers.size()),
          index_(world, {}) {
        std::vector<bool> blocks(world.size());
        std::fill_n(blocks.begin(), first_target_, true);
        blockers_ = std::make_shared<const std::vector<bool>>(std::move(blocks));
    }

    // Confirms every path by sweeping the body along it. Shapes are counted from the first target.
    Reached walk(const Part& body, std::optional<Vec2> to = {}) {
        Reached found = find_reach(world, {}, {body, blockers_, to}, cache_);
        for (std::uint32_t& shape : found.shapes) shape -= static_cast<std::uint32_t>(first_target_);
        if (found.path) {
            sweep_along(body, *found.path);
            REQUIRE(distance(found.path->back(), to.value_or(Vec2{})) < 1e-6);
        }
        if (found.leak) sweep_along(body, found.leak->path);
        return found;
    }

    const std::string text;
    const World<2> world;

private:
    static std::vector<Part> joined(std::vector<Part> parts, const std::vector<Part>& more) {
        parts.insert(parts.end(), more.begin(), more.end());
        return parts;
    }

    void sweep_along(Part body, const Ring& path) const {
        REQUIRE(distance(path[0], body.placement.position) < 1e-6);
        Querier<2> querier(index_);
        for (std::size_t i = 1; i < path.size(); ++i) {
            body.placement.position = path[i - 1];
            querier.set_shape(body);
            CAPTURE(i, path[i - 1].x, path[i - 1].y, path[i].x, path[i].y);
            REQUIRE(!querier.cast({0, blockers_}, path[i] - path[i - 1]));
        }
    }

    std::size_t first_target_;
    QueryIndex<2> index_;
    ShapeChoice blockers_;
    ReachCache cache_;
};

using MazeCell = std::pair<int, int>;

Vec2 corner_of(MazeCell cell) {
    return {1.0 * cell.first, 1.0 * cell.second};
}

struct Maze {
    static constexpr int kSide = 10;

    Maze(Random& random, double density) : rows(kSide, std::string(kSide, '.')) {
        const double border = random.chance(0.5) ? 1 : 0.85;
        for (int i = 0; i < kSide * kSide; ++i) {
            const bool is_border = i % kSide % (kSide - 1) == 0 || i / kSide % (kSide - 1) == 0;
            if (random.chance(is_border ? border : density)) rows[i / kSide][i % kSide] = '#';
        }
    }

    bool is_wall(int x, int y) const { return x >= 0 && y >= 0 && x < kSide && y < kSide && rows[y][x] == '#'; }

    bool fits(MazeCell at, MazeCell size) const {
        for (int i = 0; i < size.first * size.second; ++i) {
            if (is_wall(at.first + i % size.first, at.second + i / size.first)) return false;
        }
        return true;
    }

    std::set<MazeCell> flood(MazeCell start, MazeCell size) const {
        std::set<MazeCell> seen;
        for (std::vector<MazeCell> waiting{start}; !waiting.empty();) {
            const auto [x, y] = waiting.back();
            waiting.pop_back();
            if (std::min(x, y) < -3 || std::max(x, y) > kSide || !fits({x, y}, size) || !seen.emplace(x, y).second)
                continue;
            waiting.insert(waiting.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
        }
        return seen;
    }

    // The same walls as a tilemap, as a rect for each cell, or as two triangles for each.
    std::vector<Part> walls(int cut) const {
        if (cut == 0) return {tilemap_of(rows, 1)};
        std::vector<Part> parts;
        for (int i = 0; i < kSide * kSide; ++i) {
            const Placement at{corner_of({i % kSide, i / kSide})};
            if (!is_wall(i % kSide, i / kSide)) continue;
            if (cut == 1) parts.push_back({Rect{{1, 1}}, at});
            if (cut == 2) parts.push_back({Polygon{{{0, 0}, {1, 0}, {0, 1}}, {}}, at});
            if (cut == 2) parts.push_back({Polygon{{{1, 1}, {1, 0}, {0, 1}}, {}}, at});
        }
        return parts;
    }

    std::vector<std::string> rows;
};

std::vector<Part> all_wrapped(std::vector<Part> parts, const Placement& placement) {
    for (Part& part : parts) part = wrapped(part, placement);
    return parts;
}

struct RandomBody {
    explicit RandomBody(Random& random) {
        const int kind = random.integer(0, 3);
        const Vec2 half = random.point(0.2, 1);
        radius = kind < 2 ? random.real(0.2, 1) : 0;
        if (kind == 0) core = {Vec2{}};
        if (kind == 1) core = {half, -half};
        if (kind == 2) core = {half, {-half.x, half.y}, -half, {half.x, -half.y}};
        if (kind == 3) core = convex_hull(random_star(random, random.integer(4, 7), 1.5));
    }

    Ring core_times(double scale) const {
        Ring ring = core;
        for (Vec2& corner : ring) corner = corner * scale;
        return ring;
    }

    Part at(Vec2 position, double scale = 1) const {
        const Ring ring = core_times(scale);
        if (ring.size() == 1) return {Circle{radius * scale}, {position}};
        if (ring.size() == 2) return {Capsule{ring[0], ring[1], radius * scale}, {position}};
        return {Polygon{ring, {}}, {position}};
    }

    Ring core;
    double radius = 0;
};

// Shapes of every type in a ring round the origin, so that some rings hold a body and some do not.
std::vector<Part> random_fence(Random& random, bool on_grid) {
    std::vector<Part> parts(static_cast<std::size_t>(random.integer(12, 22)));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Vec2 at = direction_at(360.0 * static_cast<double>(i) / static_cast<double>(parts.size())) * 10;
        parts[i] = shifted(on_grid ? random_grid_part(random, 1) : random_part(random, 1.5),
                           {std::round(at.x), std::round(at.y)});
    }
    return parts;
}

}  // namespace

TEST_CASE("reach agrees with a flood fill, however the maze is cut and placed", "[world]") {
    Random random(1701);
    std::array<int, 2> by_enclosure{};
    for (int round = 0; round < rounds_of(100); ++round) {
        const MazeCell size{random.integer(1, 2), random.integer(1, 2)};
        const Maze maze(random, size == MazeCell{1, 1} ? 0.35 : 0.15);
        const auto any_cell = [&] { return MazeCell{random.integer(1, 8), random.integer(1, 8)}; };
        const MazeCell start = any_cell();
        const MazeCell goal = any_cell();
        const std::set<MazeCell> flooded = maze.flood(start, size);
        const bool enclosed = !flooded.contains({-3, -3});

        std::vector<Part> targets(Maze::kSide * Maze::kSide);
        std::set<std::uint32_t> covered;
        double area = 0;
        for (std::uint32_t i = 0; i < targets.size(); ++i) {
            const int x = static_cast<int>(i) % Maze::kSide;
            const int y = static_cast<int>(i) / Maze::kSide;
            targets[i] = {Point{}, {corner_of({x, y}) + Vec2{0.5, 0.5}}};
            for (int k = 0; k < size.first * size.second; ++k) {
                if (flooded.contains({x - k % size.first, y - k / size.first})) covered.insert(i);
            }
            if (flooded.contains({x, y}) && maze.fits({x, y}, {size.first + 1, size.second + 1})) ++area;
        }

        const double tile = random.chance(0.5) ? 16 : random.real(0.1, 40);
        for (const Placement& placement :
             {Placement{}, Placement{random.point(-1e5, 1e5), 90.0 * random.integer(0, 3), {tile, tile}},
              Placement{random.point(-100, 100), random.real(0, 360), {tile, tile}}}) {
            const int cut = random.integer(0, 2);
            WalkedLevel level(all_wrapped(maze.walls(cut), placement), all_wrapped(targets, placement));
            const auto placed = [&](MazeCell cell) { return apply(to_transform(placement), corner_of(cell)); };
            const Part body{Rect{corner_of(size)}, {placed(start), placement.rotation, placement.scale}};
            CAPTURE(round, maze.rows, cut, size.first, size.second, start.first, start.second, placement.rotation);
            const Reached found = level.walk(body, placed(goal));
            REQUIRE(found.inside == flooded.empty());
            REQUIRE(!found.leak == enclosed);
            REQUIRE(found.shapes == std::vector<std::uint32_t>(covered.begin(), covered.end()));
            REQUIRE(found.path.has_value() == flooded.contains(goal));
            REQUIRE(found.rings.empty() == found.inside);
            const double found_area = signed_area(found.rings) / (placement.scale.x * placement.scale.y);
            if (enclosed) REQUIRE(std::abs(found_area - area) < 0.01);
        }
        if (!flooded.empty()) ++by_enclosure[enclosed ? 1 : 0];
    }
    CHECK(std::min(by_enclosure[0], by_enclosure[1]) > 10);
}

TEST_CASE("reach lies between what GEOS gives a slightly larger body and a slightly smaller one", "[world]") {
    Random random(1702);
    std::array<int, 2> by_enclosure{};
    for (int round = 0; round < rounds_of(36); ++round) {
        const std::vector<Part> fence = random_fence(random, round % 3 == 0);
        const RandomBody body(random);
        const Vec2 start = random.point(-2, 2);
        std::vector<Figure> figures(fence.size());
        std::transform(fence.begin(), fence.end(), figures.begin(), [](const Part& part) { return figure_of(part); });
        const FreeRegion least = free_region(figures, body.core_times(1.0001), body.radius, 1.002, start);
        const FreeRegion most = free_region(figures, body.core_times(0.9999), body.radius, 0.9999, start);
        if (least.places.elements.empty()) continue;

        WalkedLevel level(fence, {});
        CAPTURE(round, level.text, scene_json(scene_of({body.at(start)})));
        const Reached found = level.walk(body.at(start));
        REQUIRE(!found.inside);
        if (least.enclosed == most.enclosed) REQUIRE(!found.leak == least.enclosed);
        if (most.enclosed) {
            REQUIRE(signed_area(found.rings) >= union_area(least.places));
            REQUIRE(signed_area(found.rings) <= union_area(most.places));
        }
        for (int i = 0; i < 8; ++i) {
            const Vec2 to = random.point(-14, 14);
            const bool arrives = level.walk(body.at(start), to).path.has_value();
            REQUIRE((gap_to_point((arrives ? most : least).places, to) == 0) == arrives);
        }
        ++by_enclosure[found.leak ? 0 : 1];
    }
    CHECK(std::min(by_enclosure[0], by_enclosure[1]) > 3);
}

TEST_CASE("a body that is shrunk to the tightest place passes, and a larger one does not", "[world]") {
    Random random(1703);
    int squeezed = 0;
    for (int round = 0; round < rounds_of(40); ++round) {
        const std::vector<Part> fence = random_fence(random, round % 3 == 0);
        const RandomBody body(random);
        WalkedLevel level(fence, {{Point{}, {{40, 3}}}});
        CAPTURE(round, level.text, scene_json(scene_of({body.at({})})));
        const Reached found = level.walk(body.at({}));
        if (found.inside || found.leak) continue;
        std::vector<std::uint32_t> blockers(fence.size());
        for (std::uint32_t i = 0; i < blockers.size(); ++i) blockers[i] = i;
        const Reach reach(level.world, blockers, found.body.body);
        const std::optional<Bottleneck> tightest =
            reach.bottleneck(reach.stand_at(found.body.centre), static_cast<std::uint32_t>(fence.size()));
        REQUIRE(tightest);
        const double scale = tightest.value_or(Bottleneck{}).scale;
        REQUIRE(level.walk(body.at({}, scale + 0.002)).shapes.empty());
        if (scale < 0.004) continue;
        REQUIRE(!level.walk(body.at({}, scale - 0.002)).shapes.empty());
        ++squeezed;
    }
    CHECK(squeezed > 3);
}

TEST_CASE("a ball passes between two posts that are exactly its size apart, at any angle", "[world]") {
    Random random(1704);
    for (int round = 0; round < rounds_of(20); ++round) {
        const double post = random.chance(0.3) ? 0 : random.real(0.5, 3);
        const Placement turn{random.point(-50, 50), random.real(0, 360)};
        const Vec2 side{1 + post, 0};
        Ring many_sided(100);
        for (std::size_t i = 0; i < many_sided.size(); ++i)
            many_sided[i] = direction_at(3.6 * static_cast<double>(i)) * post;
        const Geometry end = post > 0 ? Geometry(Circle{post}) : Point{};
        const Geometry other_end = post > 0 && random.chance(0.5) ? Polygon{many_sided, {}} : end;
        const Part room{Polyline{{side, {9, 0}, {9, 12}, {-9, 12}, {-9, 0}, -side}}, {}};
        WalkedLevel level(all_wrapped({room, {end, {side}}, {other_end, {-side}}}, turn), {});
        const Placement start{apply(to_transform(turn), {3, 8})};
        CAPTURE(round, level.text);
        REQUIRE(std::abs(level.walk({Circle{1}, start}).leak.value_or(Leak{}).opening.width - 2) < 1e-6);
        REQUIRE(!level.walk({Circle{1.0001}, start}).leak);
    }
}

TEST_CASE("questions with one body share their free space", "[world]") {
    const World<2> world(scene_of({tilemap_of({"###", "#.#", "###"}, 4)}));
    ReachCache cache;
    const auto reach_of = [&](const Part& body) {
        return cache.get(world, {0}, convex_body(QueryShape<2>().of_part(body), "it").body);
    };
    const std::shared_ptr<const Reach> first = reach_of({Box{{1, 2}}, {{6, 6}}});
    CHECK(first == reach_of({Box{{1, 2}}, {{-20.1, 0.3}}}));
    CHECK(first != reach_of({Box{{2, 1}}, {{6, 6}}}));
}
