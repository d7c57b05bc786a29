// A box's reach in a tilemap, by GEOS: reach_peer SCENE QUESTION. It grows the slopes and the merged rectangles of full
// tiles, unites them, takes the free polygon that holds the start, and tests the scene's boxes against it. Prints one
// JSON line; the time leaves out reading and growing.
#include <array>
#include <cstdio>
#include <vector>

#include <geos_c.h>

#include "peer.hpp"

namespace {

using Point = std::array<double, 2>;

// The body is this much smaller on each side, or the union would close the gaps of exactly its size.
constexpr double kInset = 1e-6;

GEOSGeometry* grown(const std::vector<Point>& corners, Point half) {
    GEOSCoordSequence* points = GEOSCoordSeq_create(static_cast<unsigned>(4 * corners.size()), 2);
    for (unsigned i = 0; i < 4 * corners.size(); ++i) {
        GEOSCoordSeq_setXY(points, i, corners[i / 4][0] + (i % 2 == 0 ? half[0] : -half[0]),
                           corners[i / 4][1] + (i % 4 < 2 ? half[1] : -half[1]));
    }
    GEOSGeometry* line = GEOSGeom_createLineString(points);
    GEOSGeometry* hull = GEOSConvexHull(line);
    GEOSGeom_destroy(line);
    return hull;
}

std::vector<GEOSGeometry*> grown_tiles(const nlohmann::json& map, Point half) {
    auto rows = map["rows"].get<std::vector<std::string>>();
    const auto tile = map["tile_size"].get<double>();
    const auto at = [&](std::size_t x, std::size_t y) {
        return Point{static_cast<double>(x) * tile, static_cast<double>(y) * tile};
    };
    std::vector<GEOSGeometry*> parts;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            if (rows[y][x] == '#') {
                const std::size_t width = std::min(rows[y].find_first_not_of('#', x), rows[y].size()) - x;
                std::size_t end = y;
                for (; end < rows.size() && rows[end].find_first_not_of('#', x) >= x + width; ++end)
                    rows[end].replace(x, width, width, '.');
                parts.push_back(grown({at(x, y), at(x + width, y), at(x, end), at(x + width, end)}, half));
            } else if (rows[y][x] != '.') {
                auto corners = map["tiles"][std::string(1, rows[y][x])]["points"].get<std::vector<Point>>();
                for (Point& corner : corners) corner = {corner[0] + at(x, y)[0], corner[1] + at(x, y)[1]};
                parts.push_back(grown(corners, half));
            }
        }
    }
    return parts;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) return 2;
    initGEOS(nullptr, nullptr);
    const nlohmann::json shapes = peer::read_json(argv[1])["shapes"];
    const nlohmann::json body = peer::read_json(argv[2])["shape"];
    const auto size = body["size"].get<Point>();
    const auto start = body["position"].get<Point>();
    std::vector<GEOSGeometry*> parts = grown_tiles(shapes[0], {size[0] / 2 - kInset, size[1] / 2 - kInset});
    std::vector<GEOSGeometry*> targets(shapes.size() - 1);
    for (std::size_t i = 1; i < shapes.size(); ++i) {
        const auto own = shapes[i]["size"].get<Point>();
        targets[i - 1] = grown({shapes[i]["position"].get<Point>()}, {(own[0] + size[0]) / 2, (own[1] + size[1]) / 2});
    }

    peer::Clock clock;
    const GEOSGeometry* blocked =
        GEOSUnaryUnion(GEOSGeom_createCollection(GEOS_MULTIPOLYGON, parts.data(), static_cast<unsigned>(parts.size())));
    const GEOSGeometry* free = GEOSDifference(grown({{0, 0}}, {1e6, 1e6}), blocked);
    const GEOSGeometry* point = GEOSGeom_createPointFromXY(start[0], start[1]);
    for (int i = 0; i < GEOSGetNumGeometries(free); ++i) {
        const GEOSGeometry* region = GEOSGetGeometryN(free, i);
        if (GEOSIntersects(region, point) != 1) continue;
        const GEOSPreparedGeometry* prepared = GEOSPrepare(region);
        std::size_t reached = 0;
        for (const GEOSGeometry* target : targets) reached += GEOSPreparedIntersects(prepared, target) == 1 ? 1 : 0;
        std::printf("{\"reached\":%zu,\"rings\":%d,\"ms\":%.3f}\n", reached, 1 + GEOSGetNumInteriorRings(region),
                    clock.lap_ms());
        return 0;
    }
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
