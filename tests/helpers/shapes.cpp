#include "helpers/shapes.hpp"

#include <cstdlib>

namespace collide::testing {
namespace {

std::vector<std::string> random_rows(Random& random) {
    std::vector<std::string> rows(static_cast<std::size_t>(random.integer(2, 4)), "....");
    for (std::string& row : rows) {
        for (char& cell : row) cell = random.chance(0.6) ? '#' : '.';
    }
    rows[0][0] = '#';
    return rows;
}

Geometry random_geometry(Random& random, bool may_nest) {
    switch (random.integer(0, may_nest ? 11 : 10)) {
        case 0: return Point{};
        case 1: return Circle{random.real(0.5, 3)};
        case 2: return Rect{random.point(1, 6)};
        case 3: return Box{random.point(1, 6)};
        case 4: return Segment{random.point(-4, 4), random.point(-4, 4)};
        case 5: return Capsule{random.point(-3, 3), random.point(-3, 3), random.real(0.3, 1.5)};
        case 6: return Polyline{random_star(random, random.integer(4, 8), 4), random.chance(0.5)};
        case 7: return Polygon{random_star(random, random.integer(6, 12), 6), {random_star(random, 4, 1.2)}};
        case 8: return tilemap_of(random_rows(random), 2).geometry;
        case 9:
        case 10: return Polygon{random_star(random, random.integer(4, 16), 5), {}};
        default: break;
    }
    Compound compound;
    for (int i = random.integer(2, 4); i > 0; --i) {
        compound.parts.push_back({random_geometry(random, false), {random.point(-3, 3), random.real(0, 360)}});
    }
    return compound;
}

Geometry random_grid_geometry(Random& random) {
    switch (random.integer(0, 7)) {
        case 0: return Point{};
        case 1: return Circle{1.0 * random.integer(1, 2)};
        case 2: return Rect{random.grid_point(1, 4)};
        case 3: return Segment{{}, random.chance(0.6) ? Vec2{1.0 * random.integer(1, 5), 0} : random.grid_point(1, 3)};
        case 4: return Polygon{{{0, 0}, {6, 0}, {6, 4}, {4, 4}, {4, 2}, {2, 2}, {2, 6}, {0, 6}}, {}};
        case 5: return Polygon{{{0, 0}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}, {}};
        case 6: return tilemap_of(random_rows(random), 2).geometry;
        default: break;
    }
    Compound compound;
    for (int i = random.integer(2, 4); i > 0; --i) {
        const Geometry part =
            random.chance(0.8) ? Geometry(Rect{random.grid_point(1, 3)}) : Circle{1.0 * random.integer(1, 2)};
        compound.parts.push_back({part, {random.grid_point(0, 3)}});
    }
    return compound;
}

}  // namespace

Ring random_star(Random& random, int corners, double radius) {
    Ring ring;
    for (int i = 0; i < corners; ++i) {
        ring.push_back(direction_at((i + random.real(-0.3, 0.3)) * 360 / corners) * (radius * random.real(0.4, 1)));
    }
    return ring;
}

Part random_part(Random& random, double spread) {
    const double rotation = random.chance(0.3) ? 0 : random.real(0, 360);
    return {random_geometry(random, true),
            {random.point(-spread, spread), rotation, {random.chance(0.2) ? -1.0 : 1.0, 1}}};
}

Part random_grid_part(Random& random, int spread) {
    return {random_grid_geometry(random), {random.grid_point(-spread, spread), 90.0 * random.integer(0, 3)}};
}

Part tilemap_of(const std::vector<std::string>& rows, double tile_size) {
    TileGrid grid{Vec2::all(tile_size), static_cast<std::uint32_t>(rows[0].size()),
                  static_cast<std::uint32_t>(rows.size())};
    for (const std::string& row : rows) {
        for (const char cell : row) grid.cells.push_back(cell == '#' ? TileGrid::kFull : TileGrid::kEmpty);
    }
    return {Tilemap{std::make_shared<const TileGrid>(std::move(grid))}, {}};
}

Part shifted(Part part, Vec2 by) {
    part.placement.position += by;
    return part;
}

Part wrapped(const Part& part, const Placement& placement) {
    return {Compound{{part}}, placement};
}

int rounds_of(int usual) {
    const char* factor = std::getenv("COLLIDE_TEST_ROUNDS");
    return usual * (factor == nullptr ? 1 : std::atoi(factor));
}

Scene scene_of(const std::vector<Part>& parts) {
    Scene scene;
    for (const Part& part : parts) scene.shapes.push_back({std::to_string(scene.shapes.size()), part});
    return scene;
}

}  // namespace collide::testing
